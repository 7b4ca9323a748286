-- The rival's ladder: each win or loss against a level, and where it left the person.

-- A person's level in a mode is that of their latest counted row, so deleting races needs no repair.
-- A race that did not move them has a row too, as it may do so once an earlier race is voided.
CREATE TABLE level_changes (
    race_id BIGINT NOT NULL REFERENCES races (id) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    mode TEXT NOT NULL,
    turn INTEGER NOT NULL, -- the order in which this person's races in the mode were decided
    started_at BIGINT NOT NULL,
    counted INTEGER NOT NULL DEFAULT 1,
    raced_level INTEGER NOT NULL,
    won INTEGER NOT NULL,
    old_level INTEGER NOT NULL,
    level INTEGER NOT NULL,
    moves INTEGER NOT NULL, -- their races so far that said something, as the first few move them further
    PRIMARY KEY (race_id, seat)
);

CREATE INDEX level_changes_in_turn ON level_changes (user_id, guild_id, mode, turn, counted, level, moves, started_at);
