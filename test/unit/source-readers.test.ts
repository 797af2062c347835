import { expect, test } from 'vitest'
import { readCompose } from '../../canvas/importers/compose.ts'
import { Omissions } from '../../canvas/importers/foreign-drawing.ts'
import { readKubernetes } from '../../canvas/importers/kubernetes.ts'
import { readSql } from '../../canvas/importers/sql/read.ts'

const START = `CREATE TABLE users (id int PRIMARY KEY, mail text UNIQUE);
  CREATE TABLE posts (id int, author int REFERENCES users (id));`
const after = (sql: string) => {
  const { shapes, arrows } = readSql(START + sql, new Omissions())
  return [
    ...shapes.map(({ text, rows }) => `${text}: ${rows}`),
    ...arrows.map((a) => `${a.from} ${a.head} ${a.to} ${a.toAt}`),
  ]
}

test.each([
  ['ALTER TABLE users ALTER COLUMN id TYPE bigint USING id::bigint;', 'users: id bigint PK,mail text UK'],
  ['ALTER TABLE posts ALTER author SET NOT NULL;', 'posts one users id'],
  ['ALTER TABLE posts DROP CONSTRAINT posts_author_fkey;', 'posts: id int,author int'],
  ['ALTER TABLE posts DROP FOREIGN KEY posts_ibfk_1;', 'posts: id int,author int'],
  ['ALTER TABLE users DROP CONSTRAINT users_mail_key, DROP PRIMARY KEY;', 'users: id int,mail text'],
  ['ALTER TABLE users CHANGE id uid bigint;', 'posts zero-one users uid'],
  ['RENAME TABLE users TO people;', 'posts zero-one people id'],
  ['CREATE UNIQUE INDEX one ON posts (id); DROP INDEX one;', 'posts: id int,author int FK'],
  ['CREATE TABLE old (LIKE users INCLUDING DEFAULTS);', 'old: id int,mail text'],
  ['CREATE TABLE p1 PARTITION OF posts DEFAULT;', 'p1 hollow-triangle posts undefined'],
])('a schema is what its last migration leaves: %s', (sql, line) => expect(after(sql)).toContain(line))

test('a service has what it extends, and a port by its variable', () => {
  const file = `services:
    base: { image: node:22, depends_on: [db] }
    web: { extends: base, ports: ['\${PORT:-8080}:80'] }
    db: {}`
  const { shapes, arrows } = readCompose(file, new Omissions(), () => undefined)
  expect(shapes[1].sub).toBe('node:22 :$PORT')
  expect(arrows).toContainEqual({ from: 'web', to: 'db' })
})

test("a deployment's own pods are not drawn beside it", () => {
  const file = `{kind: Deployment, metadata: {name: a}, spec: {template: {}}}\n---
{kind: ReplicaSet, metadata: {name: a-1, ownerReferences: [{kind: Deployment}]}, spec: {template: {}}}`
  expect(readKubernetes(file, new Omissions(), () => undefined).shapes.map(({ id }) => id)).toEqual([
    'deployment/a',
  ])
})
