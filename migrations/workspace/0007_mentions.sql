-- What waits for people, as each board last reported it: unread mentions, and open asks.
CREATE TABLE waiting (
  board TEXT NOT NULL,
  id TEXT NOT NULL, -- of the comment or the ask
  person TEXT NOT NULL, -- who is mentioned; '' for an ask
  author TEXT NOT NULL,
  text TEXT NOT NULL,
  at INTEGER NOT NULL,
  PRIMARY KEY (board, id, person)
) WITHOUT ROWID;
CREATE INDEX waiting_by_person ON waiting (person, at);

-- Each board reports again, with the asks and the comments that it has already.
UPDATE boards SET is_indexed = 0;
