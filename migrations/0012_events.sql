-- What an event must know without its process's memory: who has deleted their data, how a race ended, and
-- what has become of a cup and its host.

-- Outlives a deletion or a reset by a day or two, so that a race which was open then cannot undo it.
CREATE TABLE erasures (
    mark TEXT PRIMARY KEY, -- a hash of the person's or the place's id
    as_of BIGINT NOT NULL, -- the id of the interaction that asked for it
    day INTEGER NOT NULL
);

-- Whether a race that was cut short counts for those who were still racing. It was worked out from the
-- other racers' results, which they can delete.
ALTER TABLE races ADD COLUMN decided INTEGER NOT NULL DEFAULT 0;

UPDATE races SET decided = 1 WHERE (outcome IS NULL OR outcome IN ('stopped', 'interrupted')) AND (
    EXISTS (
        SELECT 1 FROM results
        WHERE race_id = races.id AND (place > 0 OR (left_early = 1 AND outcome = 'stopped'))
    )
    OR EXISTS (SELECT 1 FROM rating_changes WHERE race_id = races.id)
);

ALTER TABLE races ADD COLUMN stopped_by INTEGER; -- a seat
ALTER TABLE results ADD COLUMN standing INTEGER NOT NULL DEFAULT 0; -- orders racers who are level

ALTER TABLE cups ADD COLUMN lapses_at BIGINT NOT NULL DEFAULT 0;
UPDATE cups SET lapses_at = CASE WHEN phase = 'lobby' THEN deadline ELSE deadline + 86400 END;
ALTER TABLE cups ADD COLUMN host_seen_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE cups ADD COLUMN message_id BIGINT;
ALTER TABLE cups ADD COLUMN contested INTEGER NOT NULL DEFAULT 0; -- 1 once two people have finished a run
