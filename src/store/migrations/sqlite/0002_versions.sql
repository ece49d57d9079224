-- Each version of the project that a conversation has run, or that a process is serving.
CREATE TABLE versions (
    id TEXT NOT NULL PRIMARY KEY,
    deployed_at INTEGER NOT NULL,
    -- When a process last had it as its own.
    served_at INTEGER NOT NULL,
    retired INTEGER NOT NULL,
    -- The format of `source`, which is JSON: each file's text by its path.
    version INTEGER NOT NULL,
    source TEXT NOT NULL
) STRICT;

-- The versions that a conversation has moved on from, which its log still names.
CREATE TABLE past_versions (
    conversation TEXT NOT NULL,
    project_version TEXT NOT NULL,
    PRIMARY KEY (conversation, project_version)
) STRICT, WITHOUT ROWID;

-- Neither has an index, which every commit would pay for.
ALTER TABLE conversations ADD COLUMN project_version TEXT;
ALTER TABLE conversations ADD COLUMN in_flow INTEGER NOT NULL DEFAULT 0;

-- Null means `unknown`.
ALTER TABLE unknown_outcomes ADD COLUMN kind TEXT;

-- Reserved for what else a conversation can await: its next timer, a delivery, or a person.
ALTER TABLE conversations ADD COLUMN wake_at INTEGER;
ALTER TABLE conversations ADD COLUMN undelivered INTEGER NOT NULL DEFAULT 0;
ALTER TABLE conversations ADD COLUMN handoff_since INTEGER;
CREATE INDEX timers ON conversations (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX deliveries ON conversations (id) WHERE undelivered;
CREATE INDEX handoffs ON conversations (handoff_since) WHERE handoff_since IS NOT NULL;

-- Reserved for sensitive values, which the log would then name by key and never hold.
CREATE TABLE secrets (
    conversation TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (conversation, key)
) STRICT, WITHOUT ROWID;
