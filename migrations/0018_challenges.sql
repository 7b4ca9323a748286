-- A challenge is a course that can be run at any time. Its runs are ordinary races, with its id as event_id.

CREATE TABLE challenges (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    mode TEXT NOT NULL,
    controls TEXT NOT NULL,
    seed BIGINT NOT NULL,
    layout TEXT NOT NULL,
    from_race BIGINT, -- whose times are its first
    from_file INTEGER NOT NULL,
    agent_inputs TEXT NOT NULL, -- JSON, as in results
    played_at BIGINT NOT NULL
);
CREATE INDEX challenges_by_guild ON challenges (guild_id);
CREATE INDEX challenges_by_user ON challenges (user_id);

-- Written before the course is shown, so that a run which is never stored is a first try too.
CREATE TABLE first_tries (
    challenge_id BIGINT NOT NULL REFERENCES challenges (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    race_id BIGINT NOT NULL, -- 0 for the author of a file, who knows the course
    PRIMARY KEY (challenge_id, user_id)
);
CREATE INDEX first_tries_by_user ON first_tries (user_id);
