-- Moderators can choose the language of a server's shared messages. Empty means the server's own in Discord.

ALTER TABLE server_defaults ADD COLUMN language TEXT NOT NULL DEFAULT '';
