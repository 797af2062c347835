-- tldraw's records are in its own tables (documents, tombstones, metadata), which tldraw migrates.

CREATE TABLE about (
  id TEXT NOT NULL,
  title TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  updated_at INTEGER NOT NULL,
  -- The journal holds every change after this clock.
  journal_from INTEGER NOT NULL DEFAULT 0,
  outline_version INTEGER NOT NULL DEFAULT 0
);

-- Everyone who has edited the board. Unlike the journal, it is never pruned.
CREATE TABLE editors (id TEXT PRIMARY KEY, name TEXT NOT NULL) WITHOUT ROWID;

-- Where each shape sits, and whose it is. A removed shape keeps its row, so that it has the same
-- handle (n) and maker if someone's undo brings it back.
CREATE TABLE shapes (
  n INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  parent TEXT, -- NULL once removed
  page TEXT,
  maker_id TEXT NOT NULL,
  maker TEXT NOT NULL,
  changer TEXT NOT NULL,
  made_clock INTEGER NOT NULL,
  changed_clock INTEGER NOT NULL,
  -- Its outline entry has yet to be measured.
  stale INTEGER NOT NULL
);
CREATE INDEX shapes_by_parent ON shapes (parent) WHERE parent IS NOT NULL;
CREATE INDEX shapes_stale ON shapes (stale) WHERE stale = 1;

-- Every commit and every summary needs these counts, and must not read a row for each shape to get them.
CREATE TABLE page_sizes (page TEXT PRIMARY KEY, shapes INTEGER NOT NULL) WITHOUT ROWID;
CREATE TRIGGER count_new_shape AFTER INSERT ON shapes WHEN new.page IS NOT NULL BEGIN
  INSERT INTO page_sizes VALUES (new.page, 1) ON CONFLICT (page) DO UPDATE SET shapes = shapes + 1;
END;
CREATE TRIGGER count_moved_shape AFTER UPDATE OF page ON shapes BEGIN
  UPDATE page_sizes SET shapes = shapes - 1 WHERE page = old.page;
  INSERT INTO page_sizes SELECT new.page, 1 WHERE new.page IS NOT NULL
    ON CONFLICT (page) DO UPDATE SET shapes = shapes + 1;
END;

CREATE TABLE bindings (id TEXT PRIMARY KEY, from_id TEXT NOT NULL, to_id TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX bindings_by_from ON bindings (from_id);
CREATE INDEX bindings_by_to ON bindings (to_id);

-- Derived from the records: each shape's bounds, text and connections.
CREATE TABLE outline (id TEXT PRIMARY KEY, entry BLOB NOT NULL);

CREATE TABLE journal (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  actor_id TEXT NOT NULL,
  actor_kind TEXT NOT NULL,
  actor_name TEXT NOT NULL,
  operation TEXT NOT NULL,
  at INTEGER NOT NULL,
  -- Of its last write, where several make one entry.
  clock INTEGER NOT NULL
);
CREATE INDEX journal_by_clock ON journal (clock);

CREATE TABLE journal_records (
  entry INTEGER NOT NULL,
  record TEXT NOT NULL,
  clock INTEGER NOT NULL,
  before BLOB,
  after BLOB,
  PRIMARY KEY (entry, record)
);
CREATE INDEX journal_records_by_record ON journal_records (record, entry);

CREATE TABLE jobs (name TEXT PRIMARY KEY, due INTEGER NOT NULL) WITHOUT ROWID;

CREATE TABLE replies (
  actor TEXT NOT NULL,
  key TEXT NOT NULL,
  request TEXT NOT NULL,
  reply BLOB NOT NULL,
  at INTEGER NOT NULL,
  PRIMARY KEY (actor, key)
);
CREATE INDEX replies_by_age ON replies (at);
