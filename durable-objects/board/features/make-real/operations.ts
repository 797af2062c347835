import { PAGE_CARDS } from '../../../../protocol/cards.ts'
import { right, union } from '../../../../shapes/geometry.ts'
import { type Entry, isContainer } from '../../../../canvas/outline/entry.ts'
import { isCard } from '../../../../cards/record.ts'
import type { Actor } from '../../../../protocol/actor.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import { namesOf, sortedBy } from '../../../../protocol/lists.ts'
import type { Input, Output } from '../../../../protocol/operations.ts'
import type { DrawInput } from '../../../../protocol/operations/draw.ts'
import { WAITING_PAGE } from '../../../../protocol/operations/make-real.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { quote } from '../../../../protocol/wording.ts'
import type { Caller } from '../../../idempotency-store.ts'
import type { DrawDeps } from '../../drawing/deps.ts'
import type { DrawServices } from '../../drawing/services.ts'
import { candidatesFor } from '../fairies/candidates.ts'
import { draw } from '../../drawing/draw.ts'
import type { FairiesDeps } from '../fairies/deps.ts'
import { engage } from '../fairies/stopping.ts'
import { sendMessage } from '../steering/message-operations.ts'

type MakeRealDeps = FairiesDeps & DrawDeps

const VERSION = /^(.*) v(\d+)$/

/** Whoever is likeliest to do a job now. With nobody, it waits for the first agent that comes. */
function agentFor(deps: MakeRealDeps, actor: Actor): string | undefined {
  const { fairies, listening, seen } = candidatesFor(deps, actor)
  const able = fairies.find(({ name, abilities }) => abilities.includes('draw') && name !== actor.name)
  return able?.name ?? listening[0] ?? seen[0]
}

function briefOf(card: string, sketch: Entry[], previous: Entry | undefined): string {
  const ids = JSON.stringify(namesOf(sketch))
  return [
    previous
      ? `Make real: write the next version of the page ${quote(previous.name)}. Its source is in scene with that id alone. The shapes on and beside it mark what to change; keep the rest.`
      : 'Make real: turn this sketch into a working page. Words and arrows that only explain it are not a part of the page.',
    `See it with look, ids ${ids.length < 2000 ? ids : 'those of this message'}.`,
    ...(sketch.some(({ style }) => style.layout)
      ? ['scene with the same ids gives its structure: each row, column and control, in order. Keep that.']
      : []),
    `Write one whole HTML document, with its styles and scripts in it, and draw it as the "text" of the html card ${quote(card)}.`,
    'The page has no network, so load no script, style, font or image from any site: use plain CSS and JavaScript, system fonts and inline SVG.',
    'For a page with much state, or charts, you may instead give that card "type": "app" and a React component in TSX as its default export. It has Tailwind, lucide-react and recharts.',
  ].join(' ')
}

/** An empty card to the right of the sketch. Each run has one of its own, so the earlier versions stay beside it. */
function newCard(
  deps: MakeRealDeps,
  sketch: Entry[],
  previous: Entry | undefined,
): NonNullable<DrawInput['shapes']>[number] {
  let n = 1
  while (deps.shapes.idOf(`real${n}`)) n++
  const [, stem = previous?.card!.title || 'Page', version = previous ? 1 : 0] =
    VERSION.exec(previous?.card!.title ?? '') ?? []
  const edge = right(union(sketch))
  const outermost =
    sortedBy(
      sketch.filter((entry) => !entry.arrow),
      (entry) => Math.abs(right(entry) - edge),
    )[0] ?? sketch[0]!
  const place = { side: 'right', of: outermost.name, gap: 80 + Math.max(0, edge - right(outermost)) } as const
  return {
    id: `real${n}`,
    type: 'html',
    title: `${stem} v${Number(version) + 1}`,
    text: WAITING_PAGE,
    place,
    w: previous?.w,
  }
}

function requireWaiting({ records, messages }: MakeRealDeps, { id, name }: Entry): string {
  const requests = messages.page(Number.MAX_SAFE_INTEGER, LIMITS.queuedMessages, { kind: 'makeReal' })
  const { status } = requests.find(({ shapes }) => shapes.at(-1)?.record === id) ?? {}
  if (status === 'queued' || status === 'delivered')
    throw new Problem('taken', 'an agent has been asked for this page already.', 'card')
  const shape = records.get(id)
  if (isCard(shape) && shape.props.text === WAITING_PAGE) return name
  throw new Problem('settled', `${quote(name)} is not a card that waits for its page.`, 'card')
}

export async function makeReal(
  deps: MakeRealDeps,
  { shapes, text, card: again, to: named }: Input<'makeReal'>,
  caller: Caller,
  services: DrawServices,
): Promise<Output<'makeReal'>> {
  const { actor } = caller
  const outline = await deps.outlines.current()
  const chosen = shapes.map((name, i) => outline.require(name, `shapes[${i}]`))
  const { page } = chosen[0]!
  if (chosen.some((entry) => entry.page !== page))
    throw new Problem('bad_input', 'they are on different pages.', 'shapes')
  const previous = chosen.filter(({ type }) => PAGE_CARDS.includes(type)).toSorted((a, b) => b.x - a.x)[0]
  // What is drawn on a page is meant, whether or not it is selected.
  const marks = previous
    ? outline.near(page, previous).filter((entry) => !isContainer(entry) && !PAGE_CARDS.includes(entry.type))
    : []
  const sketch = [...new Set([...chosen, ...marks])].slice(0, LIMITS.linkedShapes - 1)

  const to = named ? deps.agents.meant(named) : agentFor(deps, actor)
  if (to) engage(deps, actor, to, 'to')
  const shape = again ? undefined : newCard(deps, sketch, previous)
  const card = shape?.id ?? requireWaiting(deps, outline.require(again!, 'card'))
  if (shape) await draw(deps, { input: { shapes: [shape] }, images: {} }, { actor }, services)

  // A tab may have removed some meanwhile. Looking for those would wait for the drawing queue, which this call holds.
  const left = sketch.filter(({ id }) => deps.records.get(id))
  const brief = [briefOf(card, left, previous), ...(text ? [text] : [])].join('\n')
  const { id } = await sendMessage(
    deps,
    { kind: 'makeReal', text: brief, words: text ?? '', to, shapes: [...namesOf(left), card] },
    { actor },
  )
  return deps.idempotency.keep(caller, () => ({ id, card, to }))
}
