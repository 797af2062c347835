-- A deleted board keeps its row, so that a report of its that arrives late cannot list it again.
CREATE TABLE boards (
  n INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  title TEXT NOT NULL,
  shapes INTEGER NOT NULL,
  created_at TEXT NOT NULL,
  updated_at TEXT NOT NULL,
  deleted INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX boards_by_title ON boards (title) WHERE NOT deleted;

CREATE TABLE replies (
  actor TEXT NOT NULL,
  key TEXT NOT NULL,
  request TEXT NOT NULL,
  reply BLOB NOT NULL,
  at INTEGER NOT NULL,
  PRIMARY KEY (actor, key)
);
CREATE INDEX replies_by_age ON replies (at);
