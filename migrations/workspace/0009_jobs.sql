-- Work that is done in steps. A job that has ended keeps its row for a day, for a caller who asks again.
CREATE TABLE jobs (
  id TEXT PRIMARY KEY,
  kind TEXT NOT NULL,
  actor TEXT, -- who copies or deletes a board
  state TEXT NOT NULL, -- JSON: where its next step starts
  tries INTEGER NOT NULL DEFAULT 0, -- of that step
  due INTEGER NOT NULL, -- when that step may run, or when the job ended
  outcome TEXT -- JSON; NULL while it runs
);
CREATE INDEX running_jobs ON jobs (kind) WHERE outcome IS NULL;

-- The archive that the board was last loaded from.
ALTER TABLE restore_boards ADD COLUMN archive TEXT;

-- Scheduled backups that have failed in a row.
ALTER TABLE backup_plan ADD COLUMN failures INTEGER NOT NULL DEFAULT 0;

-- A restore that was cut off before there were jobs is undone, unless it had only to open the boards again.
INSERT INTO jobs (id, kind, state, due)
SELECT 'earlier restore', 'restore', json_object(
  'stage', iif(outcome IS NULL AND replaced IS NOT NULL, 'loadBoards', 'resume'),
  'archive', replaced,
  'after', '',
  'place', json('{"sections": 0, "found": {"at": "", "boards": 0, "uploads": 0}}'),
  'outcome', json(iif(outcome IS 'finished', '{"value": {}}', '{"problem": {}}'))
), 0
FROM last_restore WHERE is_running;
