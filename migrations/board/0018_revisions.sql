-- Versions of long texts, each stored as the changes from another. The first of a chain is an upload.
CREATE TABLE text_revisions (
  id TEXT PRIMARY KEY, -- the hash of the text, as for an upload
  base TEXT NOT NULL,
  changes BLOB NOT NULL
) WITHOUT ROWID;

-- The journal compresses a large card's record against an earlier state of it.
CREATE TABLE journal_bases (
  n INTEGER PRIMARY KEY,
  record TEXT NOT NULL,
  entry INTEGER NOT NULL, -- the newest when it was stored
  state BLOB NOT NULL -- deflated
);
CREATE INDEX journal_bases_by_record ON journal_bases (record);

-- Uploads and revisions that nothing refers to, and when that was first seen.
CREATE TABLE unused_uploads (id TEXT PRIMARY KEY, since INTEGER NOT NULL) WITHOUT ROWID;
