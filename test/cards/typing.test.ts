import { describe, expect, test } from 'vitest'
import { randomFrom } from '../../canvas/layout/random.ts'
import { newDraft, SharedText } from '../../client/cards/editing/shared-text.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { changeSetBetween, mergeTexts } from '../../protocol/text-merge.ts'
import { type Board, newBoard } from '../support/board.ts'
import { person, refusal } from '../support/http.ts'
import { openTab } from '../support/tab.ts'

const cardWith = (text: string, more = {}) =>
  newBoard({ shapes: [{ id: 'card', type: 'markdown', text, ...more }] })
const textOn = async (board: Board) => (await board.call('getCard', { id: 'card' })).text

/** A person with the card open, whose tab syncs only when told to. */
async function typist(board: Board, name: string, part = 'text') {
  const own = board.as(await person(name))
  const { props } = (await board.records())['shape:card']
  const base = part === 'text' ? await textOn(board) : props.title
  const version = part === 'text' ? { text: props.text, whole: props.whole } : { text: base, whole: '' }
  const exchange = (batch) => own.call('editCard', { id: 'card', part, ...batch })
  const self = {
    own,
    exchange,
    shared: new SharedText(newDraft(base, version)),
    text: () => self.shared.state.doc.toString(),
    sync: () => self.shared.sync(exchange),
    type: (keys: string) =>
      self.shared.dispatch(self.shared.state.update(self.shared.state.replaceSelection(keys))),
    replace(old: string, next: string) {
      const changes = changeSetBetween(self.text(), self.text().replace(old, next))
      self.shared.dispatch(self.shared.state.update({ changes }))
    },
  }
  return self
}

describe.each([
  [1, 'One\nTwo\nThree\n'],
  [2, ''],
  [3, 'A line of a long card.\n'.repeat(LIMITS.cardHead / 20)],
])('seed %i', (seed, start) => {
  test('typists, a slow network and an agent converge, and no word is lost or split', async () => {
    const random = randomFrom(seed)
    const board = await cardWith(start)
    const people = await Promise.all(['a', 'b', 'c'].map((name) => typist(board, name)))
    const keys = people.map(() => [])
    /** For each, a request that the board has handled, and whose answer has yet to arrive. */
    const late = people.map(() => undefined)
    const words = []
    for (let turn = 0; turn < 400; turn++) {
      const i = Math.floor(random() * people.length)
      const [who, chance] = [people[i], random()]
      if (chance < 0.75) {
        if (keys[i].length === 0) {
          // Often the same line as another typist's, but never inside a word that is being typed.
          const { doc } = who.shared.state
          const anchor = doc.line(1 + Math.floor(random() * Math.min(3, doc.lines))).from
          who.shared.dispatch(who.shared.state.update({ selection: { anchor } }))
          words.push(`w${i}x${turn}.`)
          keys[i].push(...words.at(-1), ' ')
        }
        who.type(keys[i].shift())
      } else if (late[i]) late[i] = await late[i](chance < 0.8)
      else if (chance < 0.98) {
        const [handled, arrives] = [Promise.withResolvers(), Promise.withResolvers()]
        const syncing = who.shared.sync((batch) =>
          who
            .exchange(batch)
            .finally(handled.resolve)
            .then(async (reply) => (await arrives.promise, reply)),
        )
        await handled.promise
        late[i] = async (isLost) => {
          if (isLost) arrives.reject(new Error('The answer was lost'))
          else arrives.resolve()
          await syncing.catch((error) =>
            error.message === 'The answer was lost' ? undefined : Promise.reject(error),
          )
          // As after a reload.
          const { selection } = who.shared.state
          if (isLost) who.shared = new SharedText(structuredClone(who.shared.draft))
          who.shared.dispatch(who.shared.state.update({ selection }))
        }
      } else {
        words.push(`agent${turn}.`)
        await board.draw({ shapes: [{ id: 'card', append: `\n${words.at(-1)} ` }] })
      }
    }
    for (const [i, who] of people.entries()) {
      who.type(keys[i].join(''))
      await late[i]?.(false)
    }
    for (const who of [...people, ...people, ...people]) await who.sync()
    const text = await textOn(board)
    expect(people.map((who) => who.text())).toEqual([text, text, text])
    expect(text.split(/\s+/).filter(Boolean).toSorted()).toEqual(
      [...start.split(/\s+/).filter(Boolean), ...words].toSorted(),
    )
  })
})

test('titles, ticks and edits made before a restart all merge', async () => {
  const board = await cardWith('- [ ] One\n- [ ] Two\n- [ ] Both\n', { title: 'Plan' })
  const [ann, bob, annsTitle, bobsTitle] = await Promise.all([
    typist(board, 'Ann'),
    typist(board, 'Bob'),
    typist(board, 'Ann', 'title'),
    typist(board, 'Bob', 'title'),
  ])
  for (const [who, task] of [
    [ann, 'One'],
    [ann, 'Both'],
    [bob, 'Two'],
    [bob, 'Both'],
  ])
    who.replace(`[ ] ${task}`, `[x] ${task}`)
  annsTitle.replace('Plan', 'Launch Plan')
  bobsTitle.replace('Plan', 'Plan v2')
  await Promise.all([ann.sync(), annsTitle.sync()])
  await board.evict()
  await Promise.all([bob.sync(), bobsTitle.sync()])
  expect(await board.call('getCard', { id: 'card' })).toMatchObject({
    title: 'Launch Plan v2',
    text: '- [x] One\n- [x] Two\n- [x] Both\n',
  })
})

test("an agent's edit and append merge with typing, but it cannot replace a text that a person is in", async () => {
  const board = await cardWith('Refunds take 30 days.\n')
  const ann = await typist(board, 'Ann')
  const tab = await openTab(board, { headers: ann.own.headers })
  const viewport = { x: 0, y: 0, w: 100, h: 100 }
  tab.socket.send(
    JSON.stringify({
      type: 'attention',
      page: 'page:page',
      viewport,
      selected: ['shape:card'],
      held: ['shape:card'],
    }),
  )
  await expect.poll(() => board.text()).toContain('Selected by "Ann"')
  ann.replace('Refunds', 'All refunds')
  await board.draw({ shapes: [{ id: 'card', edit: { old: '30', new: '3' }, append: 'Ask us.' }] })
  expect((await board.refuses({ shapes: [{ id: 'card', text: 'Mine' }] })).code).toBe('held')
  await ann.sync()
  expect([ann.text(), await textOn(board)]).toEqual(Array(2).fill('All refunds take 3 days.\nAsk us.'))
})

test("a person's undo takes back only their own words, and a run of typing is one entry in the journal", async () => {
  const board = await cardWith('Start\n')
  const [ann, bob] = [await typist(board, 'Ann'), await typist(board, 'Bob')]
  const since = await board.clock()
  ann.type('Ann ')
  await ann.sync()
  bob.replace('Start', 'Start and Bob')
  await bob.sync()
  await ann.sync()
  ann.shared.goToDepth(0)
  await ann.sync()
  expect(await textOn(board)).toBe('Start and Bob\n')
  expect((await board.call('changes', { since })).changes.map(({ by }) => by)).toEqual(['Ann', 'Bob', 'Ann'])
})

test.each(['text', 'title'])(
  'each batch of a run of typing in the %s reaches a tab that is idle',
  async (part) => {
    const board = await cardWith('')
    const ann = await typist(board, 'Ann', part)
    const tab = await openTab(board)
    for (const key of 'abc') {
      ann.type(key)
      await ann.sync()
      await expect.poll(() => tab.records()['shape:card'].props[part]).toBe(ann.text())
    }
  },
)

test('a card that follows a file takes no edit, by any way, until it stops following', async () => {
  const board = await cardWith('From the file', { follows: 'plan.md' })
  const ann = await typist(board, 'Ann')
  ann.type('Mine ')
  await expect(ann.sync()).rejects.toThrow(/follows \\"plan.md/)
  expect((await board.refuses({ shapes: [{ id: 'card', append: 'More' }] })).detail).toContain(
    '"follows": ""',
  )
  const code = "editor.updateShape({ id: 'shape:card', type: 'markdown', props: { text: 'Mine' } })"
  expect((await refusal(board.send('exec', { code }))).code).toBe('locked')
  const tab = await openTab(board)
  const card = tab.records()['shape:card']
  await tab.push([{ ...card, props: { ...card.props, text: 'Mine' } }])
  expect(await textOn(board)).toBe('From the file')
  await board.draw({ shapes: [{ id: 'card', follows: '' }] })
  await ann.sync()
  expect(await textOn(board)).toBe('Mine From the file')
})

test.each([
  [[{ from: 3, to: 2, insert: '' }], 'bad_input'],
  [[{ from: 0, to: 99, insert: '' }], 'bad_input'],
  [[{ from: 0, to: 0, insert: 'x'.repeat(300) }], 'too_large'],
])('an edit that does not fit is refused: %#', async (changes, code) => {
  const { own } = await typist(await cardWith('', { title: 'Plan' }), 'Ann')
  const edit = { id: 'card', part: 'title', base: { text: 'Plan', whole: '' }, changes, typist: 'a', edit: 0 }
  expect((await refusal(own.send('editCard', edit))).code).toBe(code)
})

test.each([
  ['a b c', 'a x b c', 'a b c y', 'a x b c y'],
  ['one two', 'one', 'one two three', 'one three'],
  ['😀', '😁', '😀!', '😁!'],
  ['same', 'same word', 'same word', 'same word'],
])('%j as %j and as %j merges to %j', (base, mine, theirs, merged) => {
  expect(mergeTexts(base, mine, theirs)).toBe(merged)
})
