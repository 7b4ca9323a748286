-- Someone who deletes their data leaves an anonymous seat in each race and cup that they shared. Its user_id
-- is a negative alias, the same as in rating_changes.

-- The aliases are made from this random number, so that a race which is still open seats the person under
-- the same one. It goes with the mark, and then nothing links the person to their seats.
ALTER TABLE erasures ADD COLUMN secret BIGINT NOT NULL DEFAULT 0;
