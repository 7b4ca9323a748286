-- Each start of the bot signs in here and keeps signing, so that the doctor can tell whether one is running,
-- and so that two processes with the same shard notice each other.

CREATE TABLE processes (
    id TEXT PRIMARY KEY, -- random
    shard_count INTEGER NOT NULL,
    shard_ids TEXT NOT NULL, -- JSON; a process with every shard has [0] of 1
    started_at BIGINT NOT NULL,
    seen_at BIGINT NOT NULL,
    beats BIGINT NOT NULL, -- rises with each write, whatever the host's clock does
    stopped INTEGER NOT NULL,
    twin_id TEXT, -- the last process that it found running with one of its shards
    twin_seen_at BIGINT NOT NULL
);
