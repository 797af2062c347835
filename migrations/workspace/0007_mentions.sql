-- What waits for people, as each board last reported it: unread mentions, and open asks.
CREATE TABLE waiting (
  board TEXT NOT NULL,
  id TEXT NOT NULL, -- of the comment or the ask
  person TEXT NOT NULL, -- who is mentioned; '' for an ask
  director TEXT, -- the only member who may answer an ask, if not every editor may
  author TEXT NOT NULL,
  text TEXT NOT NULL,
  at INTEGER NOT NULL,
  PRIMARY KEY (board, id, person)
) WITHOUT ROWID;
CREATE INDEX waiting_by_person ON waiting (person, at);

-- Of a comment: a guest finds it only if their link was made before this time.
ALTER TABLE items ADD COLUMN hidden_from INTEGER;

-- Each board reports again, with the asks and the comments that it has already.
UPDATE boards SET is_indexed = 0;
