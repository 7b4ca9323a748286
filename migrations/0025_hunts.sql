-- The hunt, which is won by gold and has no times.

-- Everyone's moves, by seat. They belong to the race, so that it can be replayed after a player has
-- deleted their data. It is null where each racer has a run of their own.
ALTER TABLE races ADD COLUMN log TEXT;

ALTER TABLE results ADD COLUMN score INTEGER;
