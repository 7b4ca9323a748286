-- A daily result is shared once in each channel, and a bare restore undoes the last void, across restarts.

-- A share belongs to its attempt, and goes with it.
CREATE TABLE daily_shares (
    user_id BIGINT NOT NULL,
    day INTEGER NOT NULL,
    channel_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL, -- the attempt's, as the channel may be in a place that has no data
    PRIMARY KEY (user_id, day, channel_id),
    FOREIGN KEY (user_id, day) REFERENCES daily_attempts (user_id, day) ON DELETE CASCADE
);

CREATE INDEX daily_shares_by_guild ON daily_shares (guild_id);

-- The order in which a server's void races were voided. It is 0 for those voided before this column.
ALTER TABLE races ADD COLUMN void_turn INTEGER NOT NULL DEFAULT 0;
