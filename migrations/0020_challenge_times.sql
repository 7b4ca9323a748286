-- Each finish on a challenge's course, in an order that finds a person's best without reading their others.
-- Whether it counts is still up to its row in results.

CREATE TABLE challenge_times (
    race_id BIGINT NOT NULL REFERENCES races (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    challenge_id BIGINT NOT NULL REFERENCES challenges (id) ON DELETE CASCADE,
    guild_id BIGINT NOT NULL,
    seat INTEGER NOT NULL,
    run_ms INTEGER NOT NULL, -- without a handicap's wait
    PRIMARY KEY (race_id, user_id, challenge_id)
);
CREATE INDEX challenge_times_in_order ON challenge_times (challenge_id, user_id, run_ms, race_id, seat);
CREATE INDEX challenge_times_by_user ON challenge_times (user_id);

INSERT INTO challenge_times (race_id, user_id, challenge_id, guild_id, seat, run_ms)
SELECT results.race_id, results.user_id, runs.challenge_id, results.guild_id, seat,
    COALESCE(time_ms, held_ms) - start_ms
FROM (
    SELECT challenges.id AS challenge_id, races.id AS race_id FROM challenges JOIN races ON event_id = challenges.id
    UNION SELECT id, from_race FROM challenges
) runs JOIN results ON results.race_id = runs.race_id
WHERE results.user_id > 0 AND COALESCE(time_ms, held_ms) IS NOT NULL;

-- A card now finds its people in first_tries, where a locked database could leave one out.
INSERT INTO first_tries (challenge_id, user_id, guild_id, race_id)
SELECT DISTINCT challenge_id, user_id, guild_id, 0 FROM challenge_times WHERE true
ON CONFLICT DO NOTHING;
