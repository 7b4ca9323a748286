-- The public messages that stay in a channel and must follow later changes, such as a podium after a ban.

CREATE TABLE idle_messages (
    message_id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    kind TEXT NOT NULL,
    subject_id BIGINT NOT NULL,
    shown TEXT NOT NULL, -- a hash of what it shows, or empty if that is not known
    is_due INTEGER NOT NULL DEFAULT 0 -- whether a change has yet to reach it
);
CREATE INDEX idle_messages_by_subject ON idle_messages (guild_id, subject_id);
CREATE INDEX due_idle_messages ON idle_messages (guild_id) WHERE is_due = 1;

INSERT INTO idle_messages (message_id, guild_id, channel_id, kind, subject_id, shown)
SELECT message_id, guild_id, channel_id, 'cup', id, '' FROM cups
WHERE phase = 'won' AND message_id IS NOT NULL AND guild_id NOT IN (SELECT guild_id FROM chats)
ON CONFLICT DO NOTHING;
