-- Whether a link's guests may direct agents.
ALTER TABLE grants ADD COLUMN agents INTEGER NOT NULL DEFAULT 0;

-- The model tokens that all boards together have used on `day`.
CREATE TABLE model_usage (day TEXT NOT NULL, tokens INTEGER NOT NULL);
INSERT INTO model_usage (day, tokens) VALUES ('', 0);

-- The restore that is running, or else the last one. It has one row at most.
CREATE TABLE last_restore (
  archive TEXT NOT NULL,
  origin TEXT NOT NULL,
  at TEXT NOT NULL,
  replaced TEXT, -- the backup of the library as it was; NULL until anything is replaced
  outcome TEXT, -- finished or undone, once that is decided
  is_running INTEGER NOT NULL
);

-- Every board that the running restore may have touched, listed or not.
CREATE TABLE restore_boards (id TEXT PRIMARY KEY) WITHOUT ROWID;

-- MCP requests that their client has lately cancelled.
CREATE TABLE cancelled_calls (call TEXT PRIMARY KEY, at INTEGER NOT NULL) WITHOUT ROWID;

-- Folders that can still be brought back. `contents` is JSON: the folder's row, and what was in it.
CREATE TABLE removed_folders (id TEXT PRIMARY KEY, contents TEXT NOT NULL, at INTEGER NOT NULL) WITHOUT ROWID;

-- A text that is too long for its item's row, in overlapping parts.
CREATE TABLE passages (n INTEGER PRIMARY KEY, item INTEGER NOT NULL, text TEXT NOT NULL, words TEXT NOT NULL);
CREATE INDEX passages_by_item ON passages (item);

CREATE VIRTUAL TABLE passage_search USING fts5 (words, content = passages, content_rowid = n, tokenize = "ascii tokenchars '+#'");
CREATE TRIGGER index_passage AFTER INSERT ON passages BEGIN
  INSERT INTO passage_search (rowid, words) VALUES (new.n, new.words);
END;
CREATE TRIGGER unindex_passage AFTER DELETE ON passages BEGIN
  INSERT INTO passage_search (passage_search, rowid, words) VALUES ('delete', old.n, old.words);
END;

-- Until now such a text was cut at 100,000 UTF-16 units, which are at least half as many characters.
UPDATE boards SET is_indexed = 0 WHERE id IN (SELECT board FROM items WHERE length(text) >= 50000);
