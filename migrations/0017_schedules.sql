-- Cups that a server holds by itself. Their time zone is in morning_posts, even while that post is off.

CREATE TABLE cup_schedules (
    guild_id BIGINT PRIMARY KEY,
    channel_id BIGINT NOT NULL,
    weekday INTEGER, -- 0 is Monday, and null is every day
    minute INTEGER NOT NULL, -- of the local day
    rounds INTEGER NOT NULL,
    mode TEXT, -- null follows the server's default
    served_until BIGINT NOT NULL, -- every cup up to this time has been opened, skipped or never was due
    served_at BIGINT NOT NULL, -- when that was written, which shows a clock that was ahead
    refusal INTEGER -- Discord's error code, while that pauses the schedule
);

ALTER TABLE cups ADD COLUMN starts_at BIGINT; -- null unless it is scheduled
ALTER TABLE cups ADD COLUMN called_at BIGINT NOT NULL DEFAULT 0; -- when it began, if that called its entrants
ALTER TABLE cups ADD COLUMN call_sent INTEGER NOT NULL DEFAULT 0;
