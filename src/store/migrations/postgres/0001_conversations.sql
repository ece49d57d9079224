-- One small row for each conversation, rewritten by every commit.
CREATE TABLE conversations (
    id TEXT COLLATE "C" PRIMARY KEY,
    -- Random. It tells a conversation from a deleted one that had the same id.
    incarnation BIGINT NOT NULL,
    -- The number of the latest event.
    seq BIGINT NOT NULL,
    active_at BIGINT NOT NULL,
    unfinished BOOLEAN NOT NULL,
    -- While a turn is unfinished: the replica that runs it, and when another may take it over.
    lease_holder BIGINT,
    lease_until TIMESTAMPTZ
) WITH (fillfactor = 80);
CREATE INDEX unfinished_turns ON conversations (id) WHERE unfinished;

-- One row for each commit.
CREATE TABLE log (
    conversation TEXT COLLATE "C" NOT NULL,
    -- The number of the row's first event.
    seq BIGINT NOT NULL,
    at BIGINT NOT NULL,
    -- The client's id for the message whose turn starts in this row.
    message_id TEXT COLLATE "C",
    version INTEGER NOT NULL,
    events TEXT NOT NULL,
    PRIMARY KEY (conversation, seq)
);
CREATE UNIQUE INDEX message_ids ON log (conversation, message_id) WHERE message_id IS NOT NULL;

CREATE TABLE snapshots (
    conversation TEXT COLLATE "C" PRIMARY KEY,
    -- The number of the last event folded into it.
    seq BIGINT NOT NULL,
    version INTEGER NOT NULL,
    state TEXT NOT NULL
);

CREATE TABLE unknown_outcomes (
    conversation TEXT COLLATE "C" NOT NULL,
    effect TEXT NOT NULL,
    at BIGINT NOT NULL,
    target TEXT NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (conversation, effect)
);

-- Where each A2A caller's task lies in its conversation's log.
CREATE TABLE tasks (
    conversation TEXT COLLATE "C" NOT NULL,
    id TEXT COLLATE "C" NOT NULL,
    first_seq BIGINT NOT NULL,
    last_seq BIGINT NOT NULL,
    at BIGINT NOT NULL,
    stage TEXT NOT NULL,
    PRIMARY KEY (conversation, id)
);
