import { readdirSync, readFileSync } from 'node:fs'
import { DatabaseSync } from 'node:sqlite'
import { expect, test } from 'vitest'
import { fromRoot } from '../../scripts/paths.ts'

const FOLDER = fromRoot('migrations/board')
const TO_TEAM =
  'Map\nthe 😀 shop\nYou lead a team for this request, with "Ada", "M\\"x". Use tasks with action "split" to give each a part, with a note that says all it needs to know.\n' +
  'You are told when all have ended. Then review the whole, join the parts with arrows, mend what is wrong, and answer.'
const STORED = [
  ['board', 'Task t12 "Draw" is yours, and ready. Claim it to start.', 'task'],
  ['board', 'Zone "inbox": these shapes have entered it.', 'zoneJob'],
  ['board', 'Team: the tasks that you handed out have ended.', 'teamResults'],
  ['board', 'Flow r1, step add, run by "Pat". Do this: add one', 'flowStep'],
  ['board', 'The run r1: done. getFlow has its results.', 'flowEnded'],
  ['board', '"Pat" answered a3 ("Which?"): Blue', 'askClosed'],
  ['board', '"Pat" dismissed a4 ("Which?") without an answer.', 'askClosed'],
  ['board', '"Pat" undid your work: restored api.', null],
  ['person', 'Task t1 is late', null],
  ['person', TO_TEAM, 'teamRequest'],
]

test('messages that were stored without a kind get theirs', () => {
  const db = new DatabaseSync(':memory:')
  const migrations = readdirSync(FOLDER).map((name) => readFileSync(`${FOLDER}/${name}`, 'utf8'))
  for (const migration of migrations.slice(0, 9)) db.exec(migration)
  const insert = db.prepare(
    "INSERT INTO messages (sender, sender_kind, text, shapes, stop, at) VALUES ('Pat', ?, ?, '[]', 0, 0)",
  )
  for (const [sender, text] of STORED) insert.run(sender, text)
  db.prepare("INSERT INTO fairy_lines (fairy, key, line) VALUES (1, 'm10', ?)").run(
    JSON.stringify({ kind: 'request', by: 'Pat', text: TO_TEAM }),
  )
  db.exec(migrations[9])

  const rows = db.prepare('SELECT kind, text, members FROM messages ORDER BY n').all()
  const request = { text: 'Map\nthe 😀 shop', members: ['Ada', 'M"x'] }
  expect(rows.map(({ kind }) => kind)).toEqual(STORED.map(([, , kind]) => kind))
  expect(rows.map(({ text }) => text)).toEqual([...STORED.slice(0, -1).map(([, text]) => text), request.text])
  expect(JSON.parse(rows.at(-1).members)).toEqual(request.members)
  expect(JSON.parse(db.prepare('SELECT line FROM fairy_lines').get().line)).toEqual({
    kind: 'request',
    by: 'Pat',
    ...request,
  })
})
