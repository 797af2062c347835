-- What a message asks of its agent. NULL for an ordinary message, and for a notice that only informs.
ALTER TABLE messages ADD COLUMN kind TEXT;
-- Of a request to a team: the names of the members other than the lead, as JSON.
ALTER TABLE messages ADD COLUMN members TEXT;

UPDATE messages SET kind = CASE
  WHEN text GLOB 'Task t[0-9]*' THEN 'task'
  WHEN text GLOB 'Zone *' THEN 'zoneJob'
  WHEN text GLOB 'Team: *' THEN 'teamResults'
  WHEN text GLOB 'Flow *' THEN 'flowStep'
  WHEN text GLOB 'The run r*: done.*' OR text GLOB 'The run r*: failed.*' THEN 'flowEnded'
  WHEN text GLOB '"*" answered a[0-9]* (*' OR text GLOB '"*" dismissed a[0-9]* (*' THEN 'askClosed'
END WHERE sender_kind = 'board';

-- A request to a team had the lead's instructions in its text, and so had its line in a fairy's chat.
CREATE TABLE team_requests AS
WITH wording (opening, ending) AS (
  SELECT char(10) || 'You lead a team for this request, with ',
    '. Use tasks with action "split" to give each a part, with a note that says all it needs to know.' || char(10) ||
    'You are told when all have ended. Then review the whole, join the parts with arrows, mend what is wrong, and answer.'
), texts (text) AS (
  SELECT text FROM messages WHERE sender_kind != 'board'
  UNION SELECT line ->> 'text' FROM fairy_lines WHERE line ->> 'kind' = 'request'
)
SELECT text AS whole, substr(text, 1, instr(text, opening) - 1) AS words,
  '[' || replace(substr(text, instr(text, opening) + length(opening)), ending, '') || ']' AS members
FROM texts, wording WHERE instr(text, opening) > 0 AND substr(text, -length(ending)) = ending;

UPDATE messages SET kind = 'teamRequest', text = request.words, members = request.members
FROM team_requests AS request
WHERE text = request.whole AND sender_kind != 'board' AND json_valid(request.members);

UPDATE fairy_lines SET line = json_set(line, '$.text', words, '$.members', json(members))
FROM team_requests WHERE line ->> 'text' = whole AND line ->> 'kind' = 'request' AND json_valid(members);

DROP TABLE team_requests;
