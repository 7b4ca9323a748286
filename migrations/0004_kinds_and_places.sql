-- A race has a kind, may belong to an event, and may be run in a private chat.

ALTER TABLE races ADD COLUMN kind TEXT NOT NULL DEFAULT 'race';
ALTER TABLE results ADD COLUMN kind TEXT NOT NULL DEFAULT 'race';

DROP INDEX results_by_player;
DROP INDEX wins_by_player;
DROP INDEX results_by_time;

UPDATE races SET kind = 'daily' WHERE difficulty = 'daily';
UPDATE results SET kind = 'daily' WHERE difficulty = 'daily';

-- The kind is a column of each index and not a condition of it, so that a new kind needs no migration.
CREATE INDEX results_by_player
ON results (guild_id, mode, difficulty, user_id, time_ms, place, started_at, counted, kind, race_id)
WHERE user_id IS NOT NULL;

CREATE INDEX wins_by_player ON results (guild_id, mode, difficulty, place, user_id, started_at, counted, kind)
WHERE user_id IS NOT NULL AND place = 1;

CREATE INDEX results_by_time ON results (guild_id, mode, difficulty, time_ms, counted, kind, user_id, race_id, place)
WHERE user_id IS NOT NULL AND time_ms IS NOT NULL;

-- Finds a server's latest race of one kind, however many of other kinds came after it.
CREATE INDEX races_by_kind ON races (guild_id, kind, id);

-- The id of the event's first race. It is no foreign key, as that race may never have been stored.
ALTER TABLE races ADD COLUMN event_id BIGINT;
CREATE INDEX races_by_event ON races (event_id) WHERE event_id IS NOT NULL;

-- The places that are private chats. In every table, a chat's guild_id is its channel's id.
CREATE TABLE chats (
    guild_id BIGINT PRIMARY KEY
);
