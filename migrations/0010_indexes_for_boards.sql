-- In a large database a server's rows lie far apart, so the boards and /stats read indexes alone.

DROP INDEX results_by_user;
CREATE INDEX results_by_user
ON results (user_id, guild_id, race_id, counted, kind, mode, difficulty, place, time_ms, beat_agent, left_early)
WHERE user_id IS NOT NULL;

CREATE INDEX ratings_by_guild ON ratings (guild_id, user_id, started_at, points);

-- Without the last three columns, PostgreSQL would rather walk back through every server's races.
DROP INDEX races_by_kind;
CREATE INDEX races_by_kind ON races (guild_id, kind, id, counted, mode, difficulty);

-- Void races are few, so it is quicker to rule those out than to look up each race that counts.
CREATE INDEX void_races ON races (guild_id, counted, id) WHERE counted = 0;
