-- A whole group of commits in one statement, so a replica that stalls never holds a row lock.
-- It returns the conversations whose heads were as expected. Nothing is written for the others.
-- $1 is the commits as JSON, and $2 to $4 their ids, events and snapshots in the same order.
WITH given AS (
    SELECT c.*, l.events, l.snapshot,
           CASE WHEN (c.summary).unfinished THEN $5::bigint END AS lease_holder,
           CASE WHEN (c.summary).unfinished THEN now() + $6::interval END AS lease_until
    FROM json_to_recordset($1::text::json) AS c (
        id text, incarnation bigint, expected bigint, seq bigint, at bigint, summary conversations,
        message_id text, unknown json, resolved text[], task text[]
    ) JOIN unnest($2::text[], $3::text[], $4::text[]) AS l (id, events, snapshot) USING (id)
), created AS (
    INSERT INTO conversations (id, incarnation, seq, active_at, lease_holder, lease_until, {summary})
    SELECT id, incarnation, seq, at, lease_holder, lease_until, s.*
    FROM given, LATERAL (SELECT {summary} FROM (SELECT (summary).*) AS whole) AS s WHERE expected = 0 ORDER BY id
    ON CONFLICT DO NOTHING RETURNING id
), unchanged AS (
    -- Every replica locks in the same order.
    SELECT c.id FROM conversations c JOIN given g USING (id)
    WHERE c.id = ANY ($2) AND c.incarnation = g.incarnation AND c.seq = g.expected
    ORDER BY c.id FOR UPDATE OF c
), advanced AS (
    UPDATE conversations c
    SET seq = g.seq, active_at = g.at, lease_holder = g.lease_holder, lease_until = g.lease_until,
        ({summary}) = (SELECT {summary} FROM (SELECT (g.summary).*) AS whole)
    FROM given g JOIN unchanged USING (id) WHERE c.id = g.id AND c.id = ANY ($2)
    RETURNING c.id
), accepted AS (
    SELECT * FROM given WHERE id IN (SELECT id FROM created UNION ALL SELECT id FROM advanced)
), logged AS (
    INSERT INTO log (conversation, seq, at, message_id, version, events)
    SELECT id, expected + 1, at, message_id, $7::integer, events FROM accepted
), saved AS (
    INSERT INTO snapshots (conversation, seq, version, state)
    SELECT id, seq, $7, snapshot FROM accepted WHERE snapshot IS NOT NULL
    ON CONFLICT (conversation) DO UPDATE
    SET seq = excluded.seq, version = excluded.version, state = excluded.state
), tracked AS (
    INSERT INTO tasks (conversation, id, first_seq, last_seq, at, stage)
    SELECT id, task[1], expected + 1, seq, at, task[2] FROM accepted WHERE task IS NOT NULL
    ON CONFLICT (conversation, id) DO UPDATE
    SET last_seq = excluded.last_seq, at = excluded.at, stage = excluded.stage
), listed AS (
    INSERT INTO unknown_outcomes
    SELECT u.* FROM accepted, json_populate_recordset(NULL::unknown_outcomes, unknown) AS u
    ON CONFLICT DO NOTHING
), unlisted AS (
    DELETE FROM unknown_outcomes u USING accepted a, unnest(a.resolved) AS resolved (effect)
    WHERE u.conversation = a.id AND u.effect = resolved.effect
)
SELECT id FROM accepted
