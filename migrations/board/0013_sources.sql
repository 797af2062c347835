-- Fingerprints of the code that shapes link to, as JSON: when it was validated, and when the command last looked.
CREATE TABLE sources (key TEXT PRIMARY KEY, validated TEXT NOT NULL, current TEXT NOT NULL) WITHOUT ROWID;
-- The exports that `drawroom check` keeps current.
CREATE TABLE kept_pictures (path TEXT PRIMARY KEY, input TEXT NOT NULL) WITHOUT ROWID;
ALTER TABLE about ADD COLUMN repository TEXT;
-- JSON: the replies that came with a comment from a file. Later ones are messages.
ALTER TABLE card_comments ADD COLUMN replies TEXT;
