-- One small row for each conversation, rewritten by every commit.
CREATE TABLE conversations (
    id TEXT PRIMARY KEY,
    -- Random. It tells a conversation from a deleted one that had the same id.
    incarnation INTEGER NOT NULL,
    -- The number of the latest event.
    seq INTEGER NOT NULL,
    active_at INTEGER NOT NULL,
    unfinished INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX unfinished_turns ON conversations (id) WHERE unfinished;

-- One row for each commit. It keeps its rowid, so that rows are appended at the end of the file.
CREATE TABLE log (
    conversation TEXT NOT NULL,
    -- The number of the row's first event.
    seq INTEGER NOT NULL,
    at INTEGER NOT NULL,
    -- The client's id for the message whose turn starts in this row.
    message_id TEXT,
    version INTEGER NOT NULL,
    events TEXT NOT NULL,
    PRIMARY KEY (conversation, seq)
) STRICT;
CREATE UNIQUE INDEX message_ids ON log (conversation, message_id) WHERE message_id IS NOT NULL;

CREATE TABLE snapshots (
    conversation TEXT NOT NULL PRIMARY KEY,
    -- The number of the last event folded into it.
    seq INTEGER NOT NULL,
    version INTEGER NOT NULL,
    state TEXT NOT NULL
) STRICT;

CREATE TABLE unknown_outcomes (
    conversation TEXT NOT NULL,
    effect TEXT NOT NULL,
    at INTEGER NOT NULL,
    target TEXT NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (conversation, effect)
) STRICT;

-- Where each A2A caller's task lies in its conversation's log.
CREATE TABLE tasks (
    conversation TEXT NOT NULL,
    id TEXT NOT NULL,
    first_seq INTEGER NOT NULL,
    last_seq INTEGER NOT NULL,
    at INTEGER NOT NULL,
    stage TEXT NOT NULL,
    PRIMARY KEY (conversation, id)
) STRICT, WITHOUT ROWID;
