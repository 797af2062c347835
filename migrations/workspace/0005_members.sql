-- A member is a grant of the kind 'member', which has no secret. All that they sign in with or have made ends with it.
-- The first owner's row comes first, since a restore puts rows back in order.
ALTER TABLE grants ADD COLUMN member TEXT REFERENCES grants ON DELETE CASCADE;
ALTER TABLE grants ADD COLUMN shared INTEGER NOT NULL DEFAULT 0;
ALTER TABLE grants ADD COLUMN data TEXT;
CREATE INDEX grants_by_member ON grants (member, kind);
INSERT INTO grants (rowid, id, kind, hash, holder, name, role, created_at)
VALUES (0, 'owner', 'member', '', 'person:owner', 'Owner', 'owner', unixepoch() * 1000);
UPDATE grants SET member = 'owner';

-- The grant's rights have changed, and the board has yet to be told.
ALTER TABLE visits ADD COLUMN is_stale INTEGER NOT NULL DEFAULT 0;

ALTER TABLE boards ADD COLUMN maker TEXT NOT NULL DEFAULT 'owner';
ALTER TABLE boards ADD COLUMN is_private INTEGER NOT NULL DEFAULT 0;
ALTER TABLE boards ADD COLUMN members TEXT NOT NULL DEFAULT '[]'; -- JSON: whom its maker has added
CREATE INDEX private_boards ON boards (n) WHERE is_private AND NOT deleted;

CREATE TABLE access_log (n INTEGER PRIMARY KEY, at INTEGER NOT NULL, by TEXT NOT NULL, text TEXT NOT NULL, board TEXT);
