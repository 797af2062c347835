import type { DrawInput } from '../../protocol/operations/draw.ts'
import { COLORS, DASHES, FILLS, FONTS, GEO_TYPES } from '../../protocol/vocabulary.ts'
import { CARDS_PAGE } from './cards.ts'

import system from '../../docs/gallery/c4.json' with { type: 'json' }
import screens from '../../docs/gallery/screens.json' with { type: 'json' }
import sprint from '../../docs/gallery/sprint.json' with { type: 'json' }

export const FIRST_PAGE = 'A system'
const GALLERY = 'Shapes and styles'
const DIAGRAMS = 'Mermaid'

const PICTURE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="240" height="150"><rect width="240" height="150" fill="#dce9fb"/>' +
  '<circle cx="185" cy="42" r="20" fill="#f1ac4b"/><path d="M0 150 70 55l55 65 35-35 80 65z" fill="#099268"/></svg>'

const cycle = <Item>(items: readonly Item[], n: number): Item => items[n % items.length]!

const MERMAID = {
  flow: 'flowchart LR\n  scan([Scan a bike]) --> paid{Has credit?}\n  paid -- yes --> unlock[Unlock]\n  paid -- no --> topup[Top up] --> unlock',
  sequence:
    'sequenceDiagram\n  App->>Rides: start a ride\n  Rides->>Dock: unlock\n  alt it opens\n    Dock-->>Rides: released\n  else it is jammed\n    Dock-->>Rides: fault\n  end\n  Rides-->>App: result',
  state:
    'stateDiagram-v2\n  direction LR\n  [*] --> Docked\n  Docked --> Riding: unlock\n  Riding --> Docked: return\n  Docked --> Repair: fault\n  Repair --> [*]',
  class:
    'classDiagram\n  class Bike {\n    +serial\n    +lock()\n  }\n  class Electric {\n    +charge\n  }\n  Bike <|-- Electric',
  entity:
    'erDiagram\n  RIDER ||--o{ RIDE : takes\n  BIKE ||--o{ RIDE : makes\n  RIDE {\n    date started\n    int minutes\n  }',
  mind: 'mindmap\n  root((Launch))\n    Docks\n      Permits\n      Power\n    Fleet\n    Prices',
  plan: 'gantt\n  dateFormat YYYY-MM-DD\n  section Pilot\n  Build docks :docks, 2027-03-01, 21d\n  Trial rides :after docks, 14d',
}

/** The demo, as the calls that an agent would make. */
export const DRAWS: DrawInput[] = [
  { page: FIRST_PAGE, ...(system as DrawInput) },
  {
    page: FIRST_PAGE,
    shapes: [
      {
        id: 'title',
        type: 'text',
        size: 'xl',
        text: 'A bike-share system',
        place: { side: 'above', of: 'system', gap: 80 },
      },
      {
        id: 'how',
        type: 'note',
        text: 'Drawn from names, icons and arrows, with no coordinates.',
        place: { side: 'below', of: 'system', gap: 60 },
      },
      {
        id: 'try',
        type: 'note',
        color: 'light-green',
        text: 'Drag a box. The page menu has more.',
        place: { side: 'right', of: 'how' },
      },
    ],
  },
  ...[sprint, screens].map((input) => ({ page: 'Layouts', ...(input as DrawInput) })),
  {
    page: GALLERY,
    shapes: [
      ...GEO_TYPES.map((type, n) => ({
        id: type,
        type,
        text: type,
        x: (n % 7) * 260,
        y: Math.floor(n / 7) * 220,
        w: 220,
        h: 180,
        size: 's' as const,
        color: cycle(
          COLORS.filter((color) => color !== 'white'),
          n,
        ),
        fill: cycle(FILLS.slice(0, 4), n),
        dash: cycle(
          DASHES.filter((dash) => dash !== 'none'),
          Math.floor(n / 4),
        ),
      })),
      ...FONTS.map((font, n) => ({
        id: font,
        type: 'text' as const,
        font,
        text: `The ${font} font`,
        x: 0,
        y: 700 + n * 50,
      })),
      {
        id: 'scripts',
        text: 'Привет · مرحبا · שלום\n你好 · こんにちは · 안녕 🚲',
        x: 260,
        y: 700,
        w: 480,
        h: 180,
      },
      {
        id: 'picture',
        type: 'image',
        text: 'Hills',
        src: `data:image/svg+xml;base64,${btoa(PICTURE)}`,
        x: 780,
        y: 715,
      },
      {
        id: 'zigzag',
        type: 'line',
        color: 'blue',
        points: [0, 1, 2, 3, 4].map((n) => ({ x: 1060 + n * 45, y: n % 2 ? 730 : 850 })),
      },
      {
        id: 'wave',
        type: 'pen',
        color: 'red',
        points: Array.from({ length: 41 }, (_, n) => ({
          x: 1310 + n * 5,
          y: 790 + Math.round(50 * Math.sin(n / 3)),
        })),
      },
      ...(['document', 'folder', 'package', 'pill'] as const).map((type, n) => ({
        id: type,
        type,
        text: type,
        x: n * 260,
        y: 960,
        w: 220,
        h: 100,
      })),
      { id: 'icon', type: 'icon', icon: 'aws lambda', text: 'icon', x: 1110, y: 960 },
      {
        id: 'path',
        type: 'path',
        color: 'green',
        d: 'M1340 1060C1340 990 1390 960 1480 960C1480 1030 1430 1060 1340 1060Z',
      },
      { id: 'pair', type: 'group' },
      { id: 'one', text: 'Grouped', in: 'pair', x: 1560, y: 700, w: 220, h: 80 },
      { id: 'other', text: 'together', in: 'pair', x: 1560, y: 800, w: 220, h: 80 },
    ],
  },
  ...Object.entries(MERMAID).map(([diagram, mermaid]) => ({ page: DIAGRAMS, diagram, mermaid })),
  CARDS_PAGE,
]
