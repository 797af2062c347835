/** A small diagram of each kind that becomes a card, and words that its picture has to show. */
export const DIAGRAMS: Record<string, [text: string, shows: string]> = {
  pie: [
    'pie showData\n  title Where the day goes\n  "Reading" : 45\n  "Writing" : 35\n  "Waiting" : 20',
    'Reading [45]',
  ],
  gitGraph: [
    'gitGraph\n  commit id: "start"\n  branch feature\n  commit id: "draft"\n  commit type: HIGHLIGHT\n  checkout main\n  commit type: REVERSE\n  merge feature tag: "v1.0"',
    'v1.0',
  ],
  journey: [
    'journey\n  title Buying a kettle\n  section Choose\n    Compare the models on offer: 3: Ann\n    Ask a friend: 5: Ann, Bo\n  section Pay\n    Type the card: 1: Ann',
    'Ask a friend',
  ],
  timeline: [
    'timeline\n  title The shed\n  section Building\n    March : Floor laid\n    April : Walls up : Roof on before the spring rain\n  section Use\n    May : Tools moved in',
    'Floor laid',
  ],
  quadrantChart: [
    'quadrantChart\n  title Chores\n  x-axis Quick --> Slow\n  y-axis Dull --> Fun\n  quadrant-1 Weekend\n  quadrant-2 Now\n  quadrant-3 Soon\n  quadrant-4 Never\n  Dishes: [0.2, 0.3]\n  Garden: [0.8, 0.7]',
    'Dishes',
  ],
  xychart: [
    'xychart-beta\n  title "Loaves sold"\n  x-axis [Mon, Tue, Wed, Thu]\n  y-axis "Loaves" 0 --> 100\n  bar [30, 55, 80, 45]\n  line [25, 50, 90, 60]',
    'Wed',
  ],
  sankey: ['sankey-beta\nWages,Budget,80\nGifts,Budget,20\nBudget,Rent,60\nBudget,Food,40', 'Rent 60'],
  C4: [
    'C4Context\n  title Library\n  Person(reader, "Reader", "Borrows books")\n  System_Boundary(b, "Town") {\n    System(desk, "Loans", "Tracks copies")\n    SystemDb(db, "Catalogue")\n  }\n  Rel(reader, desk, "Asks", "HTTPS")\n  Rel(desk, db, "Reads")',
    'Borrows books',
  ],
  block: [
    'block-beta\n  columns 3\n  a["Front door"] space b(("Hall"))\n  c[("Cellar")] d{"Stairs"} e<["Out"]>(right)\n  a -- "opens" --> b\n  style c fill:#fa8,stroke:#333,stroke-width:3px',
    'Front door',
  ],
  packet: [
    'packet-beta\n  title Greeting\n  0-7: "Version"\n  8-15: "Flags"\n  16-31: "Length"\n  32-63: "Sender"',
    'Flags',
  ],
  kanban: [
    "kanban\n  todo[To do]\n    a[Paint the fence along the whole of the lane]\n    b[Oil the gate]@{ assigned: 'Ann', ticket: 'G-7', priority: 'High' }\n  done[Done]\n    c[Mow]",
    'Oil the gate',
  ],
  requirementDiagram: [
    'requirementDiagram\n  requirement boil {\n    id: 1\n    text: Boils in two minutes\n    risk: high\n    verifymethod: test\n  }\n  element kettle {\n    type: device\n  }\n  kettle - satisfies -> boil',
    'Type: device',
  ],
  architecture: [
    'architecture-beta\n  group home(cloud)[Home]\n  service db(database)[Records] in home\n  service app(server)[App] in home\n  service net(internet)[Visitors]\n  service disk(disk)[Backup] in home\n  db:L <-- R:app\n  net:R --> L:app\n  disk:L -- B:app',
    'Records',
  ],
  radar: [
    'radar-beta\n  title Bicycles\n  axis s["Speed"], c["Comfort"], p["Price"], w["Weight"]\n  curve a["Racer"]{9, 3, 4, 8}\n  curve b["Tourer"]{5, 8, 6, 4}\n  max 10',
    'Comfort',
  ],
  treemap: [
    'treemap-beta\n"Garden"\n  "Lawn": 40\n  "Beds": 25\n"House"\n  "Kitchen": 15\n  "Bedrooms": 30',
    'Kitchen',
  ],
  swimlane: [
    'swimlane-beta LR\n  subgraph Guest\n    a[Order]\n    d([Eat])\n  end\n  subgraph Cook\n    b{In stock?}\n    c[Cook it]\n  end\n  a --> b\n  b -->|yes| c\n  c --> d',
    'In stock?',
  ],
  treeView: [
    'treeView-beta\n  "src/"\n    "main.ts"\n    "parts/"\n      "wheel.ts"\n  "README.md"',
    'wheel.ts',
  ],
  eventmodeling: ['eventmodeling\ntf 01 ui Basket\ntf 02 cmd AddItem\ntf 03 evt ItemAdded', 'AddItem'],
  ishikawa: [
    'ishikawa-beta\n  Flat bread\n  Yeast\n    Too old\n  Oven\n    Too cool\n    Opened early\n  Flour\n    Weak',
    'Too old',
  ],
  venn: ['venn-beta\n  title Pets\n  set A["Furry"]\n  set B["Quiet"]\n  union A,B["Rabbit"]', 'Rabbit'],
  wardley: [
    'wardley-beta\n  title Bakery\n  anchor Customer [0.95, 0.6]\n  component Bread [0.75, 0.55]\n  component Oven [0.4, 0.35]\n  Customer -> Bread\n  Bread -> Oven\n  evolve Oven 0.7',
    'Bread',
  ],
  cynefin: [
    'cynefin-beta\n  title Repairs\n  complex\n    "Damp wall"\n  complicated\n    "Boiler"\n  clear\n    "Light bulb"\n  chaotic\n    "Burst pipe"',
    'Boiler',
  ],
  railroad: [
    'railroad-beta\n  greeting = sequence(terminal("hello"), optional(nonterminal("name"))) ;',
    'hello',
  ],
  'railroad-ebnf': ['railroad-ebnf-beta\n  list = item { "," item } ;\n  item = "tea" | "milk" ;', 'milk'],
  'railroad-abnf': ['railroad-abnf-beta\n  order = 1*item [ "please" ] ;\n  item = "tea" / "milk" ;', 'milk'],
  'railroad-peg': ['railroad-peg-beta\n  Order <- Item+ "please"? ;\n  Item <- "tea" / "milk" ;', 'milk'],
  info: ['info', 'v11'],
}
