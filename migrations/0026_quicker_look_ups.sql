-- Indexes that keep a daily's result, its board and a deletion from reading other rows.

-- A day's attempts are counted and ranked from this index alone.
DROP INDEX daily_attempts_by_day;
CREATE INDEX daily_attempts_by_day ON daily_attempts (day, guild_id, counted, closed, ranked_taps, time_ms, user_id);

CREATE INDEX ratings_by_user ON ratings (user_id);
