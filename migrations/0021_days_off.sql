-- A skipped cup frees its own date alone, so that a change from weekly to daily does not lose the days before it.

ALTER TABLE cup_schedules ADD COLUMN days_off TEXT NOT NULL DEFAULT ''; -- local ISO dates, with spaces between
