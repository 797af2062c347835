-- What a task asks for, which the notes on its progress and its end do not replace.
ALTER TABLE tasks ADD COLUMN brief TEXT;
UPDATE tasks SET brief = note WHERE status IN ('todo', 'doing');
UPDATE tasks SET brief = team_tasks.brief FROM team_tasks WHERE team_tasks.task = 't' || n;
ALTER TABLE team_tasks DROP COLUMN brief;
