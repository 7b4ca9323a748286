-- Cups. Their runs and finals are ordinary races, with the cup's id as event_id.

CREATE TABLE cups (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    mode TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    seed BIGINT NOT NULL,
    rounds INTEGER NOT NULL,
    phase TEXT NOT NULL,
    round INTEGER NOT NULL,
    deadline BIGINT NOT NULL,
    is_over INTEGER NOT NULL DEFAULT 0,
    final_id BIGINT -- the latest final to begin
);

CREATE UNIQUE INDEX open_cups ON cups (channel_id) WHERE is_over = 0;
CREATE INDEX cups_by_guild ON cups (guild_id);

CREATE TABLE cup_entrants (
    cup_id BIGINT NOT NULL REFERENCES cups (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    entered_by BIGINT NOT NULL, -- the interaction's id, which gives the order of arrival
    is_host INTEGER NOT NULL DEFAULT 0,
    playing INTEGER NOT NULL DEFAULT 1, -- a host who leaves stays the host
    checked_in INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (cup_id, user_id)
);

CREATE INDEX cup_entrants_by_user ON cup_entrants (user_id);

-- Written before the course is shown, so that someone whose run was interrupted gets another course.
CREATE TABLE cup_runs (
    cup_id BIGINT NOT NULL REFERENCES cups (id) ON DELETE CASCADE,
    round INTEGER NOT NULL,
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    race_id BIGINT NOT NULL, -- of the latest attempt; it is in races once it is done
    attempt INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (cup_id, round, user_id)
);

CREATE INDEX cup_runs_by_user ON cup_runs (user_id);

-- A win counts while its final does.
CREATE TABLE cup_wins (
    race_id BIGINT PRIMARY KEY REFERENCES races (id) ON DELETE CASCADE,
    cup_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    won_at BIGINT NOT NULL
);

CREATE INDEX cup_wins_by_guild ON cup_wins (guild_id, won_at);
CREATE INDEX cup_wins_by_user ON cup_wins (user_id);
