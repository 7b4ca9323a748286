-- The daily becomes a rink that is ranked by taps, and a server or chat gets a streak of its own.

-- A day that has its maze already keeps it.
ALTER TABLE daily_mazes ADD COLUMN mode TEXT NOT NULL DEFAULT 'big maze';

-- The taps by which a finish is ranked. It is 0 on a maze, where time alone decides.
ALTER TABLE daily_attempts ADD COLUMN ranked_taps BIGINT NOT NULL DEFAULT 0;

-- The days on which somebody finished the daily in a place. It names nobody, so that one member's
-- deleting their data does not break the others' streak.
CREATE TABLE daily_streak_days (
    guild_id BIGINT NOT NULL,
    day INTEGER NOT NULL,
    PRIMARY KEY (guild_id, day)
);

INSERT INTO daily_streak_days (guild_id, day)
SELECT DISTINCT guild_id, day FROM daily_attempts WHERE time_ms IS NOT NULL;
