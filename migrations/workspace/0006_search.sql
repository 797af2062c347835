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
