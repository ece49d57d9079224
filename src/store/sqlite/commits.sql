-- Lets one statement write a group of commits. Each further statement would cost two switches of thread.
CREATE TEMP VIEW commits AS
SELECT id, incarnation, seq, active_at AS at, NULL AS first_seq, NULL AS message_id, NULL AS events, NULL AS state,
       NULL AS padding, NULL AS originals, NULL AS task, NULL AS stage, {summary}
FROM conversations;

CREATE TEMP TRIGGER append INSTEAD OF INSERT ON commits BEGIN
    INSERT INTO log (conversation, seq, at, message_id, version, events)
    VALUES (new.id, new.first_seq, new.at, new.message_id, {version}, new.events);

    -- Replacing the row would reset the columns that a later release has added.
    INSERT INTO conversations (id, incarnation, seq, active_at, {summary})
    VALUES (new.id, new.incarnation, new.seq, new.at, {new.summary})
    ON CONFLICT DO UPDATE SET (seq, active_at, {summary}) = (new.seq, new.at, {new.summary});

    INSERT OR REPLACE INTO snapshots (conversation, seq, version, state, originals)
    SELECT new.id, new.seq, {version}, format('%*s', new.padding, '') || new.state, new.originals
    WHERE new.state IS NOT NULL;

    INSERT INTO tasks (conversation, id, first_seq, last_seq, at, stage)
    SELECT new.id, new.task, new.first_seq, new.seq, new.at, new.stage WHERE new.task IS NOT NULL
    ON CONFLICT DO UPDATE SET (last_seq, at, stage) = (new.seq, new.at, new.stage);
END;
