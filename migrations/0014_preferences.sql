-- What follows a person from place to place.
CREATE TABLE preferences (
    user_id BIGINT PRIMARY KEY,
    text_board INTEGER NOT NULL DEFAULT 0,
    told_of_rival INTEGER NOT NULL DEFAULT 0
);

-- An attempt on a text board has longer, and no other process may take it for dead meanwhile.
ALTER TABLE daily_attempts ADD COLUMN extra_time_s INTEGER NOT NULL DEFAULT 0;
