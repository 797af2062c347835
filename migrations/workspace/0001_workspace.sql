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

-- Who may come in, in hosted mode. A browser's session is one row for each link that it has opened,
-- or one for the owner, all under the hash of its cookie.
CREATE TABLE grants (
  id TEXT PRIMARY KEY,
  kind TEXT NOT NULL, -- link, token or session
  hash TEXT NOT NULL, -- of the secret, which is never stored
  holder TEXT NOT NULL,
  name TEXT NOT NULL,
  role TEXT NOT NULL,
  board TEXT, -- NULL for every board
  link TEXT REFERENCES grants ON DELETE CASCADE,
  created_at INTEGER NOT NULL,
  expires_at INTEGER,
  used_at INTEGER
);
CREATE INDEX grants_by_hash ON grants (hash);
CREATE INDEX grants_by_board ON grants (board, kind);
CREATE INDEX grants_by_link ON grants (link);
CREATE INDEX grants_by_expiry ON grants (expires_at);

-- The boards that rely on a grant, and so must hear when it ends.
CREATE TABLE visits (
  grant_id TEXT NOT NULL,
  object TEXT NOT NULL, -- the board's Durable Object id
  until INTEGER NOT NULL,
  PRIMARY KEY (grant_id, object)
) WITHOUT ROWID;

CREATE TABLE wrong_secrets (address TEXT NOT NULL, at INTEGER NOT NULL);
