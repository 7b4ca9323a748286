-- A challenge's card finds its leaders among the quickest runs, without looking up everyone who has run it.
-- Every row meets the condition. It keeps the look-up of one person's best from being drawn to this index.

CREATE INDEX challenge_times_by_time ON challenge_times (challenge_id, run_ms, race_id, seat, user_id)
WHERE user_id > 0;
