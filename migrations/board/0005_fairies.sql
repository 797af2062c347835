CREATE TABLE fairies (
  n INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  keeper_id TEXT NOT NULL,
  keeper TEXT NOT NULL,
  -- The link or token that its keeper came by. It ends when that does.
  grant_id TEXT,
  -- The server's address, for the links in its tools' replies.
  origin TEXT NOT NULL,
  personality TEXT NOT NULL,
  hat TEXT NOT NULL,
  abilities TEXT NOT NULL
);

-- `key` is the fairy's own for a line, so that writing one again replaces it.
CREATE TABLE fairy_lines (
  n INTEGER PRIMARY KEY AUTOINCREMENT,
  fairy INTEGER NOT NULL,
  key TEXT NOT NULL,
  line TEXT NOT NULL,
  UNIQUE (fairy, key)
);

CREATE TABLE model_usage (day TEXT NOT NULL, tokens INTEGER NOT NULL, budget INTEGER);
INSERT INTO model_usage VALUES ('', 0, NULL);

-- A frame with a note, or with an instruction and an agent, which makes it a zone.
CREATE TABLE areas (shape TEXT PRIMARY KEY, note TEXT, instruction TEXT, agent TEXT, author TEXT NOT NULL);

-- Every shape that has entered a zone. `due` is when to look at one that has yet to become a job.
CREATE TABLE zone_entries (
  zone TEXT NOT NULL,
  shape TEXT NOT NULL,
  by_agent INTEGER NOT NULL,
  due INTEGER,
  PRIMARY KEY (zone, shape)
);
CREATE INDEX due_zone_entries ON zone_entries (due) WHERE due IS NOT NULL;

CREATE TABLE zone_chain (jobs INTEGER NOT NULL);
INSERT INTO zone_chain VALUES (0);
