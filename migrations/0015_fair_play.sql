-- Runs that were too quick to count, and bans.

-- Such a run is stored with no place, no time and counted = 0. Its time waits here for a moderator.
ALTER TABLE results ADD COLUMN held_ms INTEGER;
CREATE INDEX held_results ON results (guild_id, race_id) WHERE held_ms IS NOT NULL;

CREATE TABLE bans (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);
