-- What moderators choose with /race-admin setup, and how far the bot has got with it.

CREATE TABLE server_defaults (
    guild_id BIGINT PRIMARY KEY,
    difficulty TEXT NOT NULL,
    mode TEXT NOT NULL
);

CREATE TABLE morning_posts (
    guild_id BIGINT PRIMARY KEY,
    channel_id BIGINT NOT NULL,
    hour INTEGER NOT NULL,
    time_zone TEXT NOT NULL,
    due_at BIGINT NOT NULL, -- the next post, or the next try at one that Discord has not confirmed
    last_day INTEGER NOT NULL DEFAULT 1, -- the latest local date whose post was claimed; 1 is 0001-01-01
    first_try_at BIGINT NOT NULL DEFAULT 0,
    claim BIGINT NOT NULL DEFAULT 0, -- random, so that a process can tell whether its claim won
    refusal INTEGER -- Discord's error code, while that pauses the post
);

CREATE INDEX morning_posts_by_due_time ON morning_posts (due_at);

CREATE TABLE champion_roles (
    guild_id BIGINT PRIMARY KEY,
    role_id BIGINT NOT NULL,
    refusal INTEGER
);

-- Whoever may hold a role that the bot gave. A row is written before the role is given, so that no crash
-- leaves a holder whom the bot does not know of.
CREATE TABLE role_holders (
    guild_id BIGINT NOT NULL,
    role_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    settled INTEGER NOT NULL DEFAULT 0, -- 1 once Discord has answered the request to give it
    PRIMARY KEY (guild_id, role_id, user_id)
);
