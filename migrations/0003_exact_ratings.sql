-- What the rating history needs so that voiding a race and restoring it changes nothing.

-- A random number that replaces a deleted person's id within one server. It keeps their rows one chain,
-- so that their skill can be worked out again along with their opponents'.
ALTER TABLE rating_changes ADD COLUMN alias BIGINT;

-- Leaving (finish 11) gains no rating, but format 2 allowed it. A gain that was given then is kept.
ALTER TABLE rating_changes ADD COLUMN keeps_gain INTEGER NOT NULL DEFAULT 0;
UPDATE rating_changes SET keeps_gain = 1 WHERE finish = 11 AND mu - 3 * sigma > old_mu - 3 * old_sigma;
