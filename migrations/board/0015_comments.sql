-- A thread is on a shape, on a line of a card, or at a point of a page. It outlasts its shape and its page.
CREATE TABLE threads (
  n INTEGER PRIMARY KEY, -- that of the comment that started it
  key TEXT NOT NULL UNIQUE, -- in the board's file
  anchor TEXT NOT NULL, -- JSON
  label TEXT, -- the shape's, when the thread was started
  started_at INTEGER NOT NULL, -- 0 if it came from a file
  told_at INTEGER, -- when it was first sent to an agent
  resolved_at INTEGER,
  resolved_by TEXT
);

CREATE TABLE comments (
  n INTEGER PRIMARY KEY AUTOINCREMENT,
  thread INTEGER NOT NULL,
  key TEXT NOT NULL, -- in the board's file
  position INTEGER NOT NULL, -- in its thread. Two may be equal after a merge
  text TEXT NOT NULL,
  author TEXT NOT NULL,
  author_id TEXT, -- NULL if only the name is known
  is_agent INTEGER NOT NULL DEFAULT 0,
  is_guest INTEGER NOT NULL DEFAULT 0,
  mentioned TEXT NOT NULL DEFAULT '[]', -- JSON: names
  at INTEGER, -- NULL if it came from a file
  edited_by TEXT,
  deleted_at INTEGER,
  deleted_by TEXT, -- an actor's id
  indexed_as INTEGER -- the `hiddenFrom` that search was told; NULL until it has this text
);
CREATE UNIQUE INDEX comments_by_thread ON comments (thread, key);

-- The messages that took a comment to agents. Their answers join its thread.
CREATE TABLE comment_messages (message INTEGER PRIMARY KEY, comment INTEGER NOT NULL);
CREATE INDEX messages_by_comment ON comment_messages (comment);

CREATE TABLE unread_mentions (comment INTEGER NOT NULL, person TEXT NOT NULL, PRIMARY KEY (comment, person)) WITHOUT ROWID;

-- Those who have read the board's comments, and so can be mentioned. `link_at` is when a guest's link was made.
CREATE TABLE readers (id TEXT PRIMARY KEY, name TEXT NOT NULL, link_at INTEGER) WITHOUT ROWID;

-- Each comment on a diff starts a thread. Its key is the one that `threadsInFile` gives the same comment in an older file.
INSERT INTO threads (n, key, anchor, started_at, told_at)
SELECT
  old.n,
  shape || ' ' || line || ' ' || (row_number() OVER (PARTITION BY shape ORDER BY old.n) - 1),
  json_object('shape', shape, 'path', path, 'line', line, 'side', side, 'code', code),
  coalesce(at, 0),
  coalesce(at, 0)
FROM card_comments AS old LEFT JOIN messages ON messages.n = message;

INSERT INTO comments (n, thread, key, position, text, author, is_agent, is_guest, at)
SELECT old.n, old.n, '0', 0, old.text, author, sender_kind IS 'agent', link IS NOT NULL, at
FROM card_comments AS old LEFT JOIN messages ON messages.n = message;

INSERT OR IGNORE INTO comment_messages SELECT message, n FROM card_comments WHERE message > 0;

WITH from_file AS (
  SELECT n AS thread, reply.key AS rank, json_extract(value, '$.text') AS text, json_extract(value, '$.by') AS author
  FROM card_comments, json_each(coalesce(replies, '[]')) AS reply
), answers AS (
  SELECT thread, 0 AS is_message, rank, text, author, 0 AS is_agent, 0 AS is_guest, NULL AS at FROM from_file
  UNION ALL
  SELECT old.n, 1, messages.n, messages.text, sender, sender_kind = 'agent', link IS NOT NULL, at
  FROM card_comments AS old JOIN messages ON reply_to = message
  WHERE NOT EXISTS (SELECT 1 FROM from_file WHERE thread = old.n AND from_file.text = messages.text AND from_file.author = sender)
), numbered AS (
  SELECT *, row_number() OVER (PARTITION BY thread ORDER BY is_message, rank) AS position FROM answers
)
INSERT INTO comments (thread, key, position, text, author, is_agent, is_guest, at)
SELECT thread, CAST(position AS TEXT), position, text, author, is_agent, is_guest, at FROM numbered;

DROP TABLE card_comments;
