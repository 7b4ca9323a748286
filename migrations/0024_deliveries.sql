-- The messages that wait to be posted to RESULTS_URL. A row names a result, which is read when it is sent.

CREATE TABLE deliveries (
    id TEXT PRIMARY KEY, -- the webhook-id of every try
    guild_id BIGINT NOT NULL,
    topic TEXT NOT NULL,
    subject_id BIGINT NOT NULL, -- a race, a cup or a server
    change TEXT NOT NULL,
    turn INTEGER NOT NULL, -- its order among those of its subject
    awaited_race_id BIGINT, -- the race that must end before it is sent
    queued_ms BIGINT NOT NULL,
    due_ms BIGINT NOT NULL,
    refused_ms BIGINT, -- when the receiver first refused it
    failure TEXT -- why its last try failed
);
CREATE INDEX deliveries_by_subject ON deliveries (subject_id, turn);
CREATE INDEX deliveries_by_time ON deliveries (due_ms);
CREATE INDEX unsettled_deliveries ON deliveries (awaited_race_id) WHERE awaited_race_id IS NOT NULL;

-- A copy of a waiting result that a reset has deleted, in one part for each person.
CREATE TABLE kept_results (
    delivery_id TEXT NOT NULL REFERENCES deliveries (id) ON DELETE CASCADE,
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    turn INTEGER NOT NULL, -- its order in the message
    fields TEXT NOT NULL, -- JSON
    PRIMARY KEY (delivery_id, user_id)
);
