-- An agent is known by its name, and a worker by AGENT/WORKER.
CREATE TABLE agents (
  name TEXT PRIMARY KEY,
  under TEXT,
  seen_at INTEGER, -- NULL until it calls
  worked_at INTEGER,
  cursor TEXT, -- JSON
  ended INTEGER NOT NULL DEFAULT 0,
  stopped_by TEXT,
  mode TEXT NOT NULL DEFAULT 'execute',
  fence TEXT -- JSON: tldraw's ids
) WITHOUT ROWID;

CREATE TABLE messages (
  n INTEGER PRIMARY KEY AUTOINCREMENT,
  sender TEXT NOT NULL,
  sender_kind TEXT NOT NULL,
  recipient TEXT, -- NULL for all agents
  text TEXT NOT NULL,
  shapes TEXT NOT NULL, -- JSON, as in the tables below: each one's name and tldraw's id
  stop INTEGER NOT NULL,
  reply_to INTEGER,
  at INTEGER NOT NULL
);
CREATE INDEX broadcasts ON messages (at) WHERE recipient IS NULL;

-- A message's way to one agent. An open one is leased until `leased_until`, and otherwise queued.
CREATE TABLE deliveries (
  message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
  agent TEXT NOT NULL,
  outcome TEXT, -- done or failed; NULL while open
  leased_until INTEGER NOT NULL DEFAULT 0,
  attempts INTEGER NOT NULL DEFAULT 0,
  expires_at INTEGER,
  PRIMARY KEY (message, agent)
) WITHOUT ROWID;
CREATE INDEX open_deliveries ON deliveries (agent) WHERE outcome IS NULL;

CREATE TABLE webhooks (
  agent TEXT PRIMARY KEY,
  url TEXT NOT NULL,
  secret TEXT NOT NULL,
  grant_id TEXT, -- the token that set it, and that it ends with
  event TEXT, -- the id of the call that is due
  due INTEGER,
  attempts INTEGER NOT NULL DEFAULT 0,
  error TEXT
) WITHOUT ROWID;

CREATE TABLE tasks (
  n INTEGER PRIMARY KEY AUTOINCREMENT,
  title TEXT NOT NULL,
  status TEXT NOT NULL,
  owner TEXT,
  after TEXT NOT NULL, -- JSON
  shapes TEXT NOT NULL,
  note TEXT,
  maker TEXT NOT NULL,
  updated_at INTEGER NOT NULL
);

CREATE TABLE asks (
  n INTEGER PRIMARY KEY AUTOINCREMENT,
  asker TEXT NOT NULL,
  question TEXT NOT NULL,
  options TEXT, -- JSON
  mode TEXT,
  shapes TEXT NOT NULL,
  status TEXT NOT NULL,
  answer TEXT,
  answerer TEXT,
  message INTEGER, -- that told the asker
  at INTEGER NOT NULL
);
CREATE INDEX pending_asks ON asks (asker) WHERE status = 'pending';

-- The timeline, but for changes to shapes, which are in the journal.
CREATE TABLE events (
  n INTEGER PRIMARY KEY AUTOINCREMENT,
  at INTEGER NOT NULL,
  actor TEXT NOT NULL,
  kind TEXT NOT NULL,
  text TEXT NOT NULL,
  shapes TEXT NOT NULL,
  evidence TEXT
);
