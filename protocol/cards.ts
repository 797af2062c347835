import { z } from 'zod'
import { singleLine } from './actor.ts'

export const STATUSES = ['todo', 'working', 'blocked', 'done', 'failed'] as const

/** The fields of `draw` that a card keeps as they are given, in its `options`. */
export const CARD_OPTIONS = {
  lang: singleLine(40).optional().describe('code'),
  status: z.enum(STATUSES).optional(),
  progress: z.number().min(0).max(100).optional().describe('status: percent'),
  follows: z.string().max(1000).optional().describe('A file to follow; "" for none'),
}

export interface CardFacts {
  /** What people call it. */
  label: string
  /** Its size when it is new, unless its content has one. */
  w: number
  h: number
  /** The fields that it takes beyond `title`, `text`, `append`, `edit` and `follows`. */
  takes?: (keyof typeof CARD_OPTIONS | 'spec' | 'src')[]
  /** What it shows of the board beside its own content. */
  needs?: 'tasks' | 'feed' | 'comments' | 'capture'
  /** What is appended to it is whole lines, with or without a line break before them. */
  isByLine?: true
  /** The endings of the files that become one. The first is that of a download. */
  endings?: string
  /** The text of one made from the toolbar. A kind with none is not in the toolbar. */
  starter?: string
}

const json = (value: object): string => JSON.stringify(value, null, 2)

/** Every kind of card. Each has a folder of the same name under cards/. */
export const CARDS = {
  markdown: { label: 'Document', w: 600, h: 360, endings: '.md .markdown .mdx', starter: '' },
  code: {
    label: 'Code',
    w: 600,
    h: 320,
    takes: ['lang'],
    endings:
      '.txt .log .js .jsx .mjs .cjs .ts .tsx .mts .cts .py .go .rs .java .kt .swift .c .h .cc .cpp .hpp .cs .rb ' +
      '.php .lua .r .sh .sql .css .scss .json .yaml .yml .toml .ini .xml .graphql .proto .vue .svelte',
    starter: '',
  },
  diff: { label: 'Diff', w: 720, h: 360, needs: 'comments', endings: '.diff .patch', starter: '' },
  table: {
    label: 'Table',
    w: 480,
    h: 280,
    isByLine: true,
    endings: '.csv .tsv',
    starter: 'name,value\nA,3\nB,5',
  },
  chart: {
    label: 'Chart',
    w: 600,
    h: 420,
    takes: ['spec'],
    needs: 'feed',
    endings: '.vl.json .vl',
    starter: json({
      mark: 'bar',
      data: { values: ['A', 'B', 'C'].map((name, i) => ({ name, value: 3 + 2 * i })) },
      encoding: { x: { field: 'name', type: 'nominal' }, y: { field: 'value', type: 'quantitative' } },
    }),
  },
  status: { label: 'Status', w: 360, h: 180, takes: ['status', 'progress'], starter: '' },
  tasks: { label: 'Task board', w: 840, h: 480, needs: 'tasks', starter: '' },
  panel: {
    label: 'Panel',
    w: 440,
    h: 320,
    takes: ['spec'],
    endings: '.panel.json',
    starter: json({
      root: 'form',
      elements: {
        form: { type: 'Stack', props: {}, children: ['answer', 'send'] },
        answer: { type: 'Input', props: { label: 'Answer', value: { $bindState: '/answer' } } },
        send: { type: 'Button', props: { label: 'Send' }, on: { press: { action: 'submit' } } },
      },
    }),
  },
  html: {
    label: 'HTML page',
    w: 720,
    h: 480,
    needs: 'capture',
    endings: '.html .htm',
    starter: '<h1>Hello</h1>',
  },
  app: {
    label: 'App',
    w: 720,
    h: 480,
    needs: 'capture',
    starter: `import { useState } from 'react'

export default function App() {
  const [count, setCount] = useState(0)
  return (
    <button className="m-6 rounded-lg bg-blue-600 px-4 py-2 text-white" onClick={() => setCount(count + 1)}>
      Pressed {count} times
    </button>
  )
}`,
  },
  webpage: { label: 'Web page', w: 520, h: 160, takes: ['src'], starter: '' },
  file: { label: 'File', w: 360, h: 132, takes: ['src'], needs: 'capture', endings: '.pdf' },
  model: { label: '3D model', w: 480, h: 400, takes: ['src'], needs: 'capture', endings: '.glb' },
  mermaid: {
    label: 'Mermaid',
    w: 640,
    h: 480,
    needs: 'capture',
    starter: 'pie\n  "Read" : 70\n  "Write" : 30',
  },
} satisfies Record<string, CardFacts>

export type CardType = keyof typeof CARDS

export const CARD_TYPES = Object.keys(CARDS) as CardType[]

export const isCardType = (type: string | undefined): type is CardType => Object.hasOwn(CARDS, type ?? '')
export const factsOf = (type: CardType): CardFacts => CARDS[type]
export const endingsOf = (type: CardType): string[] => factsOf(type).endings?.split(' ') ?? []

/** The kind that a file's name calls for: that of the longest ending it has. */
export function cardTypeOf(name: string): CardType | undefined {
  const matches = CARD_TYPES.flatMap((type) =>
    endingsOf(type).flatMap((ending) => (name.toLowerCase().endsWith(ending) ? { type, ending } : [])),
  )
  return matches.toSorted((a, b) => b.ending.length - a.ending.length)[0]?.type
}

/** The fields of `draw` that make up a card of this kind. */
export const cardFieldsOf = (type: CardType): string[] => [
  'title',
  'text',
  'append',
  'edit',
  'follows',
  ...(factsOf(type).takes ?? []),
]

/** The kinds whose content is an upload, and no text. */
export const isFileCard = (type: string | undefined): boolean => type === 'file' || type === 'model'

/** The kinds that run in the sandbox. */
export const PAGE_CARDS: readonly string[] = ['html', 'app']

/** What such a card sends is under this, and then its id. */
export const CARD_SENDER = 'card:'
