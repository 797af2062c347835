-- Which journal entry took back which. A mark is void while its undo is itself undone.
CREATE TABLE undone (
  record TEXT NOT NULL,
  entry INTEGER NOT NULL,
  undo INTEGER NOT NULL,
  PRIMARY KEY (record, entry, undo)
) WITHOUT ROWID;

-- What agents have read, for their receipts.
CREATE TABLE readings (
  n INTEGER PRIMARY KEY,
  agent TEXT NOT NULL,
  at INTEGER NOT NULL,
  clock INTEGER NOT NULL,
  operation TEXT NOT NULL,
  total INTEGER NOT NULL,
  -- The first few, as JSON.
  shapes TEXT NOT NULL
);
CREATE INDEX readings_by_agent ON readings (agent, n);

CREATE TABLE snapshots (
  n INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  taker_id TEXT NOT NULL,
  taker TEXT NOT NULL,
  at INTEGER NOT NULL,
  clock INTEGER NOT NULL,
  shapes INTEGER NOT NULL,
  -- tldraw's serialised schema at the time, from which its records are migrated.
  schema TEXT NOT NULL
);

-- A row for each record, so that none is larger than a record may be.
CREATE TABLE snapshot_records (snapshot INTEGER NOT NULL, state BLOB NOT NULL);
CREATE INDEX snapshot_records_by_snapshot ON snapshot_records (snapshot);

CREATE TABLE pins (
  shape TEXT NOT NULL UNIQUE,
  pinner_id TEXT NOT NULL,
  pinner TEXT NOT NULL,
  pinner_kind TEXT NOT NULL,
  reason TEXT,
  at INTEGER NOT NULL
);

CREATE TABLE pin_reads (
  shape TEXT NOT NULL,
  agent TEXT NOT NULL,
  -- The fingerprints of the pinned shape and of those in it, as far as the agent has read them.
  seen BLOB NOT NULL,
  -- The fingerprint of them all, when it had last read them all.
  read_as TEXT,
  PRIMARY KEY (shape, agent)
);

CREATE TABLE pointers (name TEXT PRIMARY KEY, shapes TEXT NOT NULL, text TEXT, at INTEGER NOT NULL);
