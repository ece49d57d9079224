-- A whole group of commits in one statement, so a replica that stalls never holds a row lock.
-- It returns the conversations whose heads were as expected. Nothing is written for the others.
-- $1 to $9 and $14 are arrays, with an item for each commit. What few commits have is in the JSON of $13.
WITH given AS (
    SELECT g.*, {summary},
           CASE WHEN unfinished THEN $10::bigint END AS lease_holder,
           CASE WHEN unfinished THEN now() + $11::interval END AS lease_until
    FROM unnest(
        $1::text[], $2::bigint[], $3::bigint[], $4::bigint[], $5::bigint[], $6::text[], $7::text[], $8::text[], $9::text[],
        $14::text[]
    ) AS g (id, incarnation, expected, seq, at, message_id, events, snapshot, summary, originals),
    LATERAL json_populate_record(NULL::conversations, g.summary::json)
), created AS (
    INSERT INTO conversations (id, incarnation, seq, active_at, lease_holder, lease_until, {summary})
    SELECT id, incarnation, seq, at, lease_holder, lease_until, {summary} FROM given WHERE expected = 0 ORDER BY id
    ON CONFLICT DO NOTHING RETURNING id
), unchanged AS (
    -- Every replica locks in the same order.
    SELECT c.id FROM conversations c JOIN given g USING (id)
    WHERE c.id = ANY ($1) AND c.incarnation = g.incarnation AND c.seq = g.expected
    ORDER BY c.id FOR UPDATE OF c
), advanced AS (
    UPDATE conversations c
    SET (seq, active_at, lease_holder, lease_until, {summary}) = (g.seq, g.at, g.lease_holder, g.lease_until, {g.summary})
    FROM given g JOIN unchanged USING (id) WHERE c.id = g.id AND c.id = ANY ($1)
    RETURNING c.id
), accepted AS (
    SELECT * FROM given WHERE id IN (SELECT id FROM created UNION ALL SELECT id FROM advanced)
), logged AS (
    INSERT INTO log (conversation, seq, at, message_id, version, events)
    SELECT id, expected + 1, at, message_id, $12::integer, events FROM accepted
), saved AS (
    INSERT INTO snapshots (conversation, seq, version, state, originals)
    SELECT id, seq, $12, snapshot, originals FROM accepted WHERE snapshot IS NOT NULL
    ON CONFLICT (conversation) DO UPDATE
    SET seq = excluded.seq, version = excluded.version, state = excluded.state, originals = excluded.originals
), rare AS (
    SELECT r.*, a.expected, a.seq, a.at
    FROM json_to_recordset($13::text::json)
         AS r (id text, unknown json, resolved text[], task text[], past text[], rewritten json)
    JOIN accepted a USING (id)
), tracked AS (
    INSERT INTO tasks (conversation, id, first_seq, last_seq, at, stage)
    SELECT id, task[1], expected + 1, seq, at, task[2] FROM rare WHERE task IS NOT NULL
    ON CONFLICT (conversation, id) DO UPDATE
    SET last_seq = excluded.last_seq, at = excluded.at, stage = excluded.stage
), listed AS (
    INSERT INTO unknown_outcomes (conversation, effect, at, kind, target, reason)
    SELECT id, u.* FROM rare, json_to_recordset(unknown) AS u (effect text, at bigint, kind text, target text, reason text)
    ON CONFLICT DO NOTHING
), masked AS (
    UPDATE log l SET version = $12, events = w.events
    FROM rare r, json_to_recordset(r.rewritten) AS w (seq bigint, events text)
    WHERE l.conversation = r.id AND l.seq = w.seq AND l.conversation = ANY ($1)
), moved AS (
    INSERT INTO past_versions (conversation, project_version) SELECT id, unnest(past) FROM rare
    ON CONFLICT DO NOTHING
), unlisted AS (
    DELETE FROM unknown_outcomes u USING rare r WHERE u.conversation = r.id AND u.effect = ANY (r.resolved)
)
SELECT id FROM accepted
