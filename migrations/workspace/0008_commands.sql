CREATE TABLE commands (name TEXT PRIMARY KEY, text TEXT NOT NULL, by TEXT NOT NULL, member TEXT) WITHOUT ROWID;

-- A copy of the board's own.
ALTER TABLE boards ADD COLUMN policy TEXT NOT NULL DEFAULT '';
