-- The latest events that the log has masked, in the clear, for as long as a slot holds their values.
ALTER TABLE snapshots ADD COLUMN originals TEXT;
DROP TABLE secrets;

-- One row, for what every replica shares.
CREATE TABLE instance (
    id INTEGER NOT NULL PRIMARY KEY,
    -- Random. The keys to conversations are made from it.
    signing_key TEXT NOT NULL,
    -- Counted up to see that a write succeeds.
    probes INTEGER NOT NULL,
    -- Rows have been deleted or masked since the file was last rebuilt.
    has_remnants INTEGER NOT NULL DEFAULT 0
) STRICT;
