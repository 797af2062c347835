-- The share link of the guest who sent a message, made a zone, or put a shape in one.
ALTER TABLE messages ADD COLUMN link TEXT;
ALTER TABLE areas ADD COLUMN link TEXT;
ALTER TABLE zone_entries ADD COLUMN link TEXT;

-- When a line was begun. One from before this column is older than any link.
ALTER TABLE fairy_lines ADD COLUMN at INTEGER NOT NULL DEFAULT 0;

-- Set while a removed fairy can still be brought back.
ALTER TABLE fairies ADD COLUMN removed_at INTEGER;
