import { recordIdOf } from '../../protocol/shape-names.ts'
import { newBoard } from '../support/board.ts'

/** A new board with this diagram on it, named `d`. */
export async function drawn(mermaid: string) {
  const board = await newBoard()
  const reply = await board.draw({ mermaid, diagram: 'd' })
  const [shapes, arrows, records] = await Promise.all([board.shapes(), board.arrows(), board.records()])
  return { board, reply, shapes, arrows, propsOf: (id: string) => records[recordIdOf(`d.${id}`)].props }
}

export const textsOf = (items: object) => Object.values(items).map(({ text }) => text)

/** The runs of a rich text that have a mark. */
export const marked = (richText, mark: string) =>
  richText.content
    .flatMap(({ content = [] }) => content)
    .filter(({ marks = [] }) => marks.some(({ type }) => type === mark))
    .map(({ text }) => text)

export const SAMPLES = {
  flowchart: `flowchart LR
    subgraph shop[Shop]
      cart[Cart] --> paid{Paid?}
    end
    paid -->|yes| ship([Ship])
    paid -.->|no| cart
    cart ~~~ help[Help]`,
  sequence: `sequenceDiagram
    autonumber
    actor U as User
    participant S as Server
    U->>+S: Sign in
    alt known
      S-->>U: Welcome
    else unknown
      S-xU: Refused
    end
    S->>S: Log
    deactivate S
    Note over U,S: Over TLS`,
  state: `stateDiagram-v2
    [*] --> Idle
    Idle --> Busy : job
    state Busy {
      [*] --> Reading
      --
      [*] --> Writing
    }
    note right of Idle : Cheap
    Busy --> [*]`,
  class: `classDiagram
    class Animal {
      <<abstract>>
      +List~String~ names
      +speak()* void
    }
    Animal <|-- Dog
    Dog "1" *-- "4" Leg : has
    Dog ..> Bone`,
  er: `erDiagram
    CUSTOMER ||--o{ ORDER : places
    ORDER |o..|{ LINE : holds
    CUSTOMER {
      int id PK
      string name
    }`,
  architecture: `architecture-beta
    group api(cloud)[API]
    service db(database)[Orders] in api
    service fn(logos:aws-lambda)[Checkout] in api
    service web(internet)[Web]
    db:L <-- R:fn
    web:R --> L:fn{group}`,
  mindmap: `mindmap
    root((Launch))
      Product
        docs[Docs]
      risk{{Risks}}`,
  gantt: `gantt
    title Plan
    dateFormat YYYY-MM-DD
    section Build
    Design :done, design, 2025-01-01, 10d
    Code :crit, code, after design, 20d
    Ship :milestone, ship, after code, 0d`,
}
