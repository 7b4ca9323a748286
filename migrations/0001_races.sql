-- Races and their results. A race is its settings, seed and timed inputs; the layout is kept
-- as well, so that a better generator cannot change an old race.

CREATE TABLE races (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    mode TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    controls TEXT NOT NULL,
    seed BIGINT NOT NULL,
    layout TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    outcome TEXT -- null until the race ends, and for good if the bot died first
);

CREATE INDEX races_by_guild ON races (guild_id, id);

-- Seat 0 is the agent. The race's server, settings and time are repeated here so that a
-- leaderboard reads one index and joins nothing.
CREATE TABLE results (
    race_id BIGINT NOT NULL REFERENCES races (id) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    guild_id BIGINT NOT NULL,
    mode TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    user_id BIGINT,
    name TEXT NOT NULL,
    place INTEGER,
    time_ms INTEGER,
    steps INTEGER NOT NULL,
    taps INTEGER NOT NULL,
    beat_agent INTEGER NOT NULL,
    left_early INTEGER NOT NULL,
    inputs TEXT NOT NULL, -- JSON: [[milliseconds, action], ...]
    PRIMARY KEY (race_id, seat)
);

CREATE INDEX results_by_player ON results (guild_id, mode, difficulty, user_id, time_ms, place, started_at)
WHERE user_id IS NOT NULL;

CREATE INDEX results_by_time ON results (guild_id, mode, difficulty, time_ms)
WHERE user_id IS NOT NULL AND time_ms IS NOT NULL;

-- Each racer's latest name. Clients show a mention of someone they have not cached as unknown.
CREATE TABLE members (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);
