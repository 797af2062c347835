import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { Sql } from '../../durable-objects/sql.ts'
import { privacyOf } from '../../durable-objects/workspace/board-privacy.ts'
import { Grants } from '../../durable-objects/workspace/grants.ts'
import { fromRoot } from '../../scripts/paths.ts'
import { memoryStorage } from './sqlite.ts'

const FOLDER = fromRoot('migrations/workspace')

test('the boards, sessions, links and tokens of the first release belong to the first owner', () => {
  const sql = new Sql(memoryStorage())
  const migrations = readdirSync(FOLDER).map((name) => readFileSync(`${FOLDER}/${name}`, 'utf8'))
  for (const migration of migrations.slice(0, 2)) sql.exec(migration)
  sql.insert('boards', { id: 'b', title: 'Plan', shapes: 0, created_at: '', updated_at: '' })
  for (const [id, kind, role, board, link] of [
    ['own', 'session', 'owner'],
    ['token', 'token', 'editor'],
    ['link', 'link', 'viewer', 'b'],
    ['guest', 'session', 'viewer', 'b', 'link'],
  ])
    sql.insert('grants', { id, kind, hash: id, holder: id, name: id, role, board, link, created_at: 0 })
  for (const migration of migrations.slice(2)) sql.exec(migration)

  const grants = new Grants(sql)
  expect([
    grants.identify('session', 'own'),
    grants.identify('token', 'token'),
    grants.identify('session', 'guest'),
  ]).toMatchObject(['owner', 'editor', 'viewer'].map((role) => ({ passes: [{ role, member: 'owner' }] })))
  expect(privacyOf(sql, 'b')).toEqual({ maker: 'owner', isPrivate: false, members: [] })
})
