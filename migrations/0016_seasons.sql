-- A cup's divisions, and the seasons that cups make up.

ALTER TABLE cup_entrants ADD COLUMN division INTEGER; -- dealt as the final begins; 1 is the final

-- Numbers the cups that count toward a server's seasons, in the order in which they were won.
ALTER TABLE cups ADD COLUMN season_turn INTEGER;
UPDATE cups SET season_turn = won.turn FROM (
    SELECT id, ROW_NUMBER() OVER (PARTITION BY guild_id ORDER BY id) AS turn FROM cups WHERE phase = 'won'
) won WHERE won.id = cups.id;

-- Each cup's overall order, as its runs give it. Whatever changes those clears `placed`, and the rows are
-- worked out again before they are next read.
ALTER TABLE cups ADD COLUMN placed INTEGER NOT NULL DEFAULT 0;
CREATE TABLE cup_places (
    cup_id BIGINT NOT NULL REFERENCES cups (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    place INTEGER NOT NULL,
    points INTEGER NOT NULL,
    won_division INTEGER NOT NULL,
    PRIMARY KEY (cup_id, user_id)
);
CREATE INDEX cup_places_by_user ON cup_places (user_id, guild_id);
