-- Ratings, the daily maze, moderation, and the removal of servers that the bot has left.

ALTER TABLE races ADD COLUMN counted INTEGER NOT NULL DEFAULT 1; -- 0 while a moderator has voided it
ALTER TABLE results ADD COLUMN counted INTEGER NOT NULL DEFAULT 1;
ALTER TABLE members ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0;

DROP INDEX results_by_player;
CREATE INDEX results_by_player
ON results (guild_id, mode, difficulty, user_id, time_ms, place, started_at, counted)
WHERE user_id IS NOT NULL;

CREATE INDEX wins_by_player ON results (guild_id, mode, difficulty, place, user_id, started_at, counted)
WHERE user_id IS NOT NULL AND place = 1;

CREATE INDEX results_by_user ON results (user_id, guild_id, race_id);
CREATE INDEX members_by_user ON members (user_id);
CREATE INDEX hidden_members ON members (guild_id, user_id) WHERE hidden = 1;

-- Each person's skill before and after each rated race, so that ratings can be worked out again from
-- any race onward. A row outlives its person's data, without the user id, as the others' ratings rest on it.
CREATE TABLE rating_changes (
    race_id BIGINT NOT NULL REFERENCES races (id) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    guild_id BIGINT NOT NULL,
    turn BIGINT NOT NULL, -- the order in which the server's races were rated
    started_at BIGINT NOT NULL,
    counted INTEGER NOT NULL DEFAULT 1,
    user_id BIGINT,
    finish INTEGER NOT NULL, -- lower is better, and equal is a tie
    old_mu DOUBLE PRECISION NOT NULL,
    old_sigma DOUBLE PRECISION NOT NULL,
    mu DOUBLE PRECISION NOT NULL,
    sigma DOUBLE PRECISION NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (race_id, seat)
);

CREATE INDEX rating_changes_in_turn ON rating_changes (guild_id, turn);
CREATE INDEX rating_changes_by_user ON rating_changes (user_id, guild_id, turn);

-- Each member's latest counted row of rating_changes.
CREATE TABLE ratings (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    started_at BIGINT NOT NULL,
    mu DOUBLE PRECISION NOT NULL,
    sigma DOUBLE PRECISION NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);

-- Days count from 1970-01-01, in UTC. The seed is random, and the first process to need it stores it.
CREATE TABLE daily_mazes (
    day INTEGER PRIMARY KEY,
    seed BIGINT NOT NULL,
    layout TEXT NOT NULL
);

-- One counted attempt for each person and day, across all servers.
CREATE TABLE daily_attempts (
    user_id BIGINT NOT NULL,
    day INTEGER NOT NULL,
    guild_id BIGINT NOT NULL,
    race_id BIGINT NOT NULL,
    started_at BIGINT NOT NULL,
    closed INTEGER NOT NULL DEFAULT 0, -- stays 0 if the bot stopped first, which gives the attempt back
    counted INTEGER NOT NULL DEFAULT 1,
    time_ms INTEGER,
    extra_taps INTEGER,
    medal INTEGER NOT NULL DEFAULT 0, -- 3 gold, 2 silver, 1 bronze
    PRIMARY KEY (user_id, day)
);

CREATE INDEX daily_attempts_by_day ON daily_attempts (day, time_ms);
CREATE INDEX daily_attempts_by_guild ON daily_attempts (guild_id, user_id, day, time_ms, medal, counted);

-- All that outlives a deleted attempt, until its day is over, so that deleting gives no second try.
CREATE TABLE spent_attempts (
    day INTEGER NOT NULL,
    mark TEXT NOT NULL, -- a hash of the day and the user id
    PRIMARY KEY (day, mark)
);

CREATE TABLE departures (
    guild_id BIGINT PRIMARY KEY,
    departed_at BIGINT NOT NULL
);
