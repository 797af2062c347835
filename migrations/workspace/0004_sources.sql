-- The place in the project's source that a shape links to, or the file that a card follows.
ALTER TABLE items ADD COLUMN link TEXT;
ALTER TABLE items ADD COLUMN is_code_changed INTEGER NOT NULL DEFAULT 0;
CREATE INDEX linked_items ON items (board) WHERE link IS NOT NULL;
UPDATE boards SET is_indexed = 0 WHERE id IN (SELECT board FROM items WHERE name LIKE 'file:%');
-- While a relation is flagged: the fingerprint that its target had before.
ALTER TABLE relations ADD COLUMN was TEXT;
