import api from 'generated/editor-api.json'
import { fontLoaderOf, loadedJson, withFonts } from '../../canvas/text/fonts.ts'
import { isCardType } from '../../protocol/cards.ts'
import { type Contract, takesBoard } from '../../protocol/contract.ts'
import { type ApiEntry, searchApi } from '../../protocol/editor-api.ts'
import { FLOW_EXAMPLES } from '../../protocol/flows.ts'
import { jsonSchemaOf } from '../../protocol/json-schema.ts'
import { LIMITS } from '../../protocol/limits.ts'
import {
  AGENT_OPERATIONS,
  type Input,
  isOperationName,
  OPERATIONS,
  type OperationName,
  type Output,
} from '../../protocol/operations.ts'
import { DEVICES, isForm, LAYOUTS, WIREFRAME_PARTS } from '../../protocol/vocabulary.ts'
import { didYouMean, quote } from '../../protocol/wording.ts'
import { iconNamesOf } from '../../shapes/icons/names.ts'
import type { Call } from './call.ts'
import CARD_TIPS from './tips/cards.txt'
import COMMENT_TIPS from './tips/comments.txt'
import EXEC_TIPS from './tips/exec.txt'
import FLOW_TIPS from './tips/flows.txt'
import LAYOUT_TIPS from './tips/layouts.txt'
import LIBRARY_TIPS from './tips/library.txt'
import SHAPE_TIPS from './tips/shapes.txt'
import TIPS from './tips/draw.txt'
import MERMAID_TIPS from './tips/mermaid.txt'
import TASK_TIPS from './tips/tasks.txt'

const GENERAL = ['', 'tips', 'operations', 'call']
const MOST_MATCHES = 8
const MOST_ICONS = 20

const listOf = (names: OperationName[]): string[] =>
  names.map((name) => `- ${name}: ${OPERATIONS[name].description.split(/(?<=\.) /)[0]}`)

async function iconsFor({ env }: Call, query: string): Promise<{ found: string[]; nearest: string[] }> {
  const names = await withFonts(fontLoaderOf(env.ASSETS, '/fonts'), () => iconNamesOf(loadedJson))
  const found = names!.search(query, MOST_ICONS)
  return { found, nearest: found.length > 0 ? [] : names!.nearest(query, MOST_MATCHES) }
}

/** Several searches may be given at once, between commas. */
async function searchIcons(call: Call, queries: string): Promise<string> {
  const lines = queries
    .split(',')
    .slice(0, MOST_ICONS)
    .map(async (query) => {
      const { found, nearest } = await iconsFor(call, query)
      return `${quote(query.trim())}: ${found.join(', ') || `no icon. The nearest are ${nearest.join(', ')}`}`
    })
  return (await Promise.all(lines)).join('\n')
}

export async function help(call: Call, { topic = '' }: Input<'help'>): Promise<Output<'help'>> {
  const word = topic.trim()
  if (isOperationName(word)) return { text: describe(word) }
  if (word === 'limits')
    return {
      text: Object.entries(LIMITS)
        .map(([name, limit]) => `${name}: ${limit}`)
        .join('\n'),
    }
  if (word === 'mermaid') return { text: MERMAID_TIPS.trim() }
  if (/^(library|links?|folders?|tours?)$/.test(word)) return { text: LIBRARY_TIPS.trim() }
  if (/^flows?$/.test(word))
    return { text: `${FLOW_TIPS}A counter: ${JSON.stringify(FLOW_EXAMPLES.counter)}` }
  if (/^(tasks?|workers?|teams?|subagents?|as)$/.test(word)) return { text: TASK_TIPS.trim() }
  if (/^(comments?|threads?|mentions?|reviews)$/.test(word)) return { text: COMMENT_TIPS.trim() }
  if (/^cards?$/.test(word) || isCardType(word)) return { text: CARD_TIPS.trim() }
  if (
    /^(layouts?|frames?|wireframes?|kanban|swimlanes?|columns|at|span|grow)$/.test(word) ||
    [...LAYOUTS, ...DEVICES, ...WIREFRAME_PARTS].some((each) => each === word)
  )
    return { text: LAYOUT_TIPS.trim() }
  if (/^(shape|forms?|icons?|entities|arrows?|heads?|rows|sub|rich|via)$/.test(word) || isForm(word))
    return { text: SHAPE_TIPS.trim() }
  const iconQuery = /^icons?[\s:]+(.+)|(.+)\s+icons?$/is.exec(word)
  if (iconQuery) return { text: await searchIcons(call, iconQuery[1] ?? iconQuery[2]!) }

  const found = GENERAL.includes(word) ? [] : searchApi(api, word, MOST_MATCHES)
  const icons = GENERAL.includes(word)
    ? []
    : (await iconsFor(call, word)).found.slice(0, found.length > 0 ? MOST_MATCHES : MOST_ICONS)
  const iconLines = icons.length > 0 ? [`Icons: ${icons.join(', ')}`] : []
  if (found.length > 0)
    return {
      text: [
        `Editor API for exec.${didYouMean(word, AGENT_OPERATIONS)}`,
        ...found.map(apiLines),
        ...iconLines,
      ].join('\n'),
    }
  if (icons.length > 0) return { text: iconLines[0]! + didYouMean(word, AGENT_OPERATIONS) }
  const miss = GENERAL.includes(word)
    ? []
    : [`Nothing matches ${quote(word)}.${didYouMean(word, AGENT_OPERATIONS)}`, '']
  return {
    text: [
      ...miss,
      TIPS.trim(),
      '',
      'Operations (`help` with one as `topic` gives its schema; `call` runs it):',
      ...listOf(AGENT_OPERATIONS),
    ].join('\n'),
  }
}

/** Only the best match has its example. */
const apiLines = ({ kind, signature, summary, example }: ApiEntry, rank: number): string =>
  [`${kind === 'method' ? 'editor.' : ''}${signature}`, summary, rank === 0 && example]
    .filter(Boolean)
    .join('\n  ')

function describe(name: OperationName): string {
  const contract: Contract = OPERATIONS[name]
  return [
    `${name}: ${contract.description}`,
    `REST: ${contract.method} ${contract.path}`,
    ...(takesBoard(contract) ? ['It takes `board`: an id or an exact title.'] : []),
    `Input: ${JSON.stringify({ ...jsonSchemaOf(contract.input), $schema: undefined })}`,
    ...(name === 'draw' ? ['', TIPS.trim()] : []),
    ...(name === 'shapes' ? ['', SHAPE_TIPS.trim()] : []),
    ...(name === 'exec' ? ['', EXEC_TIPS.trim()] : []),
  ].join('\n')
}
