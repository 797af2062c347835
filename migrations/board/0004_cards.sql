-- Comments on the lines of diff cards. `message` is the one that told the agent.
CREATE TABLE card_comments (
  n INTEGER PRIMARY KEY,
  shape TEXT NOT NULL,
  path TEXT NOT NULL,
  line INTEGER NOT NULL,
  side TEXT NOT NULL,
  code TEXT NOT NULL,
  text TEXT NOT NULL,
  author TEXT NOT NULL,
  message INTEGER NOT NULL
);
CREATE INDEX card_comments_by_shape ON card_comments (shape);
CREATE INDEX messages_by_reply ON messages (reply_to) WHERE reply_to IS NOT NULL;

-- What is kept beside a card and not in its record, which any editor could write.
CREATE TABLE card_states (
  shape TEXT PRIMARY KEY,
  allowed_by TEXT,
  allowed_version TEXT,
  -- What the page has sent in the minute that started at `calls_since`.
  calls INTEGER NOT NULL DEFAULT 0,
  calls_since INTEGER NOT NULL DEFAULT 0,
  capture TEXT,
  capture_of TEXT
);
