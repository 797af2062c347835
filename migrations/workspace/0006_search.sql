-- The boards alone, so that one is found by its title however many shapes have the same words.
CREATE VIRTUAL TABLE board_search USING fts5 (key, words, content = '', tokenize = "ascii tokenchars '+#'");
INSERT INTO board_search (rowid, key, words) SELECT n, key, words FROM items WHERE record = '';
CREATE TRIGGER index_board AFTER INSERT ON items WHEN new.record = '' BEGIN
  INSERT INTO board_search (rowid, key, words) VALUES (new.n, new.key, new.words);
END;
CREATE TRIGGER reindex_board AFTER UPDATE OF key, words ON items WHEN new.record = '' BEGIN
  INSERT INTO board_search (board_search, rowid, key, words) VALUES ('delete', old.n, old.key, old.words);
  INSERT INTO board_search (rowid, key, words) VALUES (new.n, new.key, new.words);
END;
CREATE TRIGGER unindex_board AFTER DELETE ON items WHEN old.record = '' BEGIN
  INSERT INTO board_search (board_search, rowid, key, words) VALUES ('delete', old.n, old.key, old.words);
END;

-- Each index's words, in order. A backup leaves out every table whose name ends in "search".
CREATE VIRTUAL TABLE words_in_search USING fts5vocab (search, instance);
CREATE VIRTUAL TABLE words_in_passage_search USING fts5vocab (passage_search, instance);

-- The items that are not shapes.
CREATE INDEX search_entries ON items (board, kind) WHERE name = '';

-- No board has sent its pages' names yet.
UPDATE boards SET is_indexed = 0;

-- The agent that is to refresh it. NULL if none was on its board.
ALTER TABLE items ADD COLUMN asked_of TEXT;
CREATE INDEX asked_items ON items (asked_at) WHERE asked_at IS NOT NULL;
CREATE INDEX trashed_boards ON boards (id) WHERE trashed_at IS NOT NULL;

-- The kind and reason of a link that has lately left its shape's text, for the link that replaces it.
CREATE TABLE dropped_relations (
  board TEXT NOT NULL,
  record TEXT NOT NULL,
  to_board TEXT NOT NULL,
  to_record TEXT NOT NULL,
  kind TEXT,
  reason TEXT,
  is_changed INTEGER NOT NULL,
  was TEXT,
  at INTEGER NOT NULL,
  PRIMARY KEY (board, record, to_board, to_record)
) WITHOUT ROWID;
