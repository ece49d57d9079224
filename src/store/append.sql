-- A whole group of commits in one statement, so a replica that stalls never holds a row lock.
-- It returns the conversations whose heads were as expected. Nothing is written for the others.
WITH given AS (
    SELECT * FROM unnest(
        $1::text[], $2::bigint[], $3::bigint[], $4::bigint[], $5::bigint[],
        $6::boolean[], $7::text[], $8::text[], $9::text[], $19::text[], $20::text[]
    ) AS given (id, incarnation, expected, seq, at, unfinished, message_id, events, snapshot, task, stage)
), created AS (
    INSERT INTO conversations (id, incarnation, seq, active_at, unfinished, lease_holder, lease_until)
    SELECT id, incarnation, seq, at, unfinished,
           CASE WHEN unfinished THEN $10::bigint END, CASE WHEN unfinished THEN now() + $11::interval END
    FROM given WHERE expected = 0 ORDER BY id
    ON CONFLICT DO NOTHING RETURNING id
), unchanged AS (
    -- Every replica locks in the same order.
    SELECT c.id FROM conversations c JOIN given g USING (id)
    WHERE c.id = ANY ($1) AND c.incarnation = g.incarnation AND c.seq = g.expected
    ORDER BY c.id FOR UPDATE OF c
), advanced AS (
    UPDATE conversations c
    SET seq = g.seq, active_at = g.at, unfinished = g.unfinished,
        lease_holder = CASE WHEN g.unfinished THEN $10 END,
        lease_until = CASE WHEN g.unfinished THEN now() + $11 END
    FROM given g JOIN unchanged USING (id) WHERE c.id = g.id AND c.id = ANY ($1)
    RETURNING c.id
), accepted AS (
    SELECT * FROM given WHERE id IN (SELECT id FROM created UNION ALL SELECT id FROM advanced)
), logged AS (
    INSERT INTO log (conversation, seq, at, message_id, version, events)
    SELECT id, expected + 1, at, message_id, $12::integer, events FROM accepted
), saved AS (
    INSERT INTO snapshots (conversation, seq, version, state)
    SELECT id, seq, $12, snapshot FROM accepted WHERE snapshot IS NOT NULL
    ON CONFLICT (conversation) DO UPDATE
    SET seq = excluded.seq, version = excluded.version, state = excluded.state
), tracked AS (
    INSERT INTO tasks (conversation, id, first_seq, last_seq, at, stage)
    SELECT id, task, expected + 1, seq, at, stage FROM accepted WHERE task IS NOT NULL
    ON CONFLICT (conversation, id) DO UPDATE
    SET last_seq = excluded.last_seq, at = excluded.at, stage = excluded.stage
), listed AS (
    INSERT INTO unknown_outcomes (conversation, effect, at, target, reason)
    SELECT id, effect, at, target, reason
    FROM unnest($13::text[], $14::text[], $15::text[], $16::text[]) AS lost (id, effect, target, reason)
    JOIN accepted USING (id)
    ON CONFLICT DO NOTHING
), unlisted AS (
    DELETE FROM unknown_outcomes u
    USING unnest($17::text[], $18::text[]) AS resolved (id, effect) JOIN accepted USING (id)
    WHERE u.conversation = resolved.id AND u.effect = resolved.effect
)
SELECT id FROM accepted
