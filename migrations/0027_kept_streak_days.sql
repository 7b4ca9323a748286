-- A day of someone's running daily streak, whose attempt was deleted with its server or chat.

CREATE TABLE kept_streak_days (
    user_id BIGINT NOT NULL,
    day INTEGER NOT NULL,
    PRIMARY KEY (user_id, day)
);
