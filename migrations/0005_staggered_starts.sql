-- In a handicap race, racers start at different times. A result's time includes its wait.

ALTER TABLE results ADD COLUMN start_ms INTEGER NOT NULL DEFAULT 0;
