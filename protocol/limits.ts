const KB = 1024
const MB = 1024 * KB

const BOARD_BYTES = 24 * MB
const EMBEDDED_BYTES = 24 * MB
const PAGES = 40
const PAGE_SHAPES = 4000

/** Every stated limit. docs/limits.md lists them, and a test holds the two together. */
export const LIMITS = {
  requestBytes: 8 * MB,
  uploadBytes: 10 * MB,
  syncMessageBytes: 8 * MB,
  /** From one connection in a second. */
  syncFrames: 1000,
  /** Waiting to be sent on one. A whole board can be one message of up to 32 MB. */
  unreadBytes: 32 * MB,
  /** Between two polls of a tab that has no socket. */
  pollGapSeconds: 15,
  /** A journal row holds a record twice, and SQLite on Cloudflare takes 2 MB a row. */
  recordBytes: 512 * KB,
  /** All of a board's records. A tab gets them in one message, and a copy in one call, of up to 32 MB. */
  boardBytes: BOARD_BYTES,
  /** All the images that one picture or `.tldr` file embeds. */
  embeddedBytes: EMBEDDED_BYTES,
  /** The PNG of `look`. In base64, and with its text, it stays under the 1 MB that hosts take. */
  lookBytes: 640 * KB,
  /** A tool's result, as JSON, for a host that shows MCP Apps. Claude's take about 150,000. */
  chatResultLength: 140_000,
  /** In this time, the same Mermaid text from the same agent, with no name, is one diagram. */
  diagramRetrySeconds: 60,
  batchShapes: 4000,
  pageShapes: PAGE_SHAPES,
  /** Connected shapes that one automatic layout takes. */
  layoutShapes: 1000,
  pages: PAGES,
  nesting: 24,
  textLength: 20_000,
  /** A card's whole text, and the start of it that is in its record. */
  cardLength: 2_000_000,
  cardHead: 8000,
  /** Cards that one call fills, all their text, and the web pages and files among them. */
  batchCards: 500,
  batchLength: 10_000_000,
  batchSources: 10,
  /** Lines or rows that a card shows. */
  shownLines: 2000,
  /** A chart's or a panel's spec. */
  specDepth: 40,
  panelParts: 500,
  panelWatchers: 100,
  cardFileBytes: 20 * MB,
  /** Of which a PDF's text is read. */
  pdfPages: 200,
  pageBytes: 5 * MB,
  /** Of a fetched page, whose text is read. */
  pageElements: 40_000,
  /** An app's source, and the tables that it reads. */
  appLength: 200_000,
  appTables: 10,
  /** What an allowed page sends in a minute. */
  cardCalls: 20,
  tableColumns: 200,
  tableCells: 1_000_000,
  shownCells: 20_000,
  /** Rows in a chart's data, before and after each transform. */
  chartRows: 10_000,
  /** Ticks on an axis or a legend, bins, and lines or areas in a view. */
  chartTicks: 500,
  /** Facets, repeats, layers and concatenated views. */
  chartViews: 50,
  /** Rows through transforms, and parts of expressions evaluated. */
  chartSteps: 10_000_000,
  followedFiles: 500,
  linkLength: 2000,
  /** The longest range of lines that `check` finds again after it has moved. */
  stampedLines: 1000,
  keptPictures: 20,
  mermaidLength: 100_000,
  importBytes: 20 * MB,
  /** A `.tldr` file: a full board with room for indentation, and all that it embeds with room for base64 and escapes. */
  drawingBytes: 2 * (BOARD_BYTES + EMBEDDED_BYTES),
  /** Its records alone, which go to the studio in one call of up to 32 MB. A card's rectangle is larger than the card. */
  drawingRecordsBytes: 1.25 * BOARD_BYTES,
  fileShapes: PAGES * PAGE_SHAPES,
  fileDiagrams: 20,
  scriptLength: 100_000,
  /** Of the engine that runs a script: a few seconds' worth. */
  scriptSteps: 400_000_000,
  scriptBytes: 48 * MB,
  scriptResult: 1_000_000,
  scriptLogs: 100,
  idLength: 64,
  titleLength: 120,
  nameLength: 40,
  keyLength: 200,
  points: 5000,
  /** Characters of a path's `d`. */
  pathLength: 20_000,
  /** Of an entity or a legend. */
  rows: 200,
  rowLength: 400,
  /** Of one arrow. */
  bends: 50,
  /** Characters of a `headText` or `tailText`. */
  endText: 60,
  columns: 50,
  coordinate: 10_000_000,
  size: 100_000,
  sceneTokens: 4000,
  replyTokens: 9000,
  picturePixels: 1568,
  /** Set in a PNG. The rest are bars. */
  pictureLetters: 40_000,
  /** The SVG of the shapes in one picture, without their images. */
  pictureBytes: 32 * MB,
  /** The pictures of all the pages in an HTML export, with their images. */
  htmlBytes: 36 * MB,
  /** The shapes in an Excalidraw or draw.io file that is exported, as JSON, and its images. */
  foreignBytes: 4 * MB,
  foreignImageBytes: 10 * MB,
  exportMegapixels: 8,
  exportSide: 32_000,
  /** The largest image that a PNG shows; a larger one is a placeholder there. */
  imageMegapixels: 16,
  /** On Cloudflare, the memory for decoding one image; one that needs more is a placeholder. */
  decodeBytes: 62 * MB,
  /** A PNG shows a larger image from a stored copy of half its width and height, and makes this many such copies at most. */
  wholeMegapixels: 4,
  smallCopies: 16,
  /** All the images that one PNG decodes. */
  decodedMegapixels: 400,
  /** All its images as resvg holds them, once for each shape. Past it they are drawn less sharp. */
  heldMegapixels: 6,
  journalDays: 30,
  journalEntries: 10_000,
  keptReadings: 2000,
  snapshots: 20,
  snapshotBytes: 16 * MB,
  pins: 50,
  /** A pin's reason, or a pointer's text. */
  remarkLength: 200,
  pointSeconds: 20,
  keyHours: 24,
  messageLength: 8000,
  /** Shapes that one message, task, ask or event refers to. */
  linkedShapes: 200,
  /** Messages that wait for one agent, and broadcasts that have not aged out. A stop is always taken. */
  queuedMessages: 200,
  keptMessages: 2000,
  broadcastMinutes: 30,
  /** After End, or a stop of its team's lead, an agent's edits are refused until it has heard of that, or for this long. */
  haltMinutes: 10,
  leaseSeconds: 120,
  deliveries: 5,
  waitSeconds: 50,
  agents: 200,
  tasks: 500,
  openAsks: 50,
  keptAsks: 500,
  keptEvents: 2000,
  /** On a board, and in one thread. */
  comments: 2000,
  threadComments: 100,
  commentLength: 4000,
  /** Of one board, that people's Home is told of. */
  unreadMentions: 500,
  /** Mentions, and asks, that Home lists. */
  listedWaiting: 50,

  fairies: 20,
  personalityLength: 1000,
  /** Calls to the model, and tokens, for one request. */
  fairySteps: 30,
  fairyTokens: 600_000,
  /** Past either, a request goes on in a new conversation, from a summary. */
  conversationTokens: 100_000,
  conversationBytes: 3 * MB,
  /** Further tries when the model's provider is busy, and the longest that it may ask us to wait. */
  modelRetries: 5,
  retryMinutes: 60,
  /** That the model writes in one step, and how long it may take. */
  stepTokens: 16_000,
  stepSeconds: 300,
  /** Requests in a row that a fairy takes from agents, with none from a person. */
  fairyChain: 20,
  /** After this long a rest, the next such request is the first. */
  chainMinutes: 10,
  /** A board's budget until its owner sets one. */
  dailyTokens: 2_000_000,
  keptChatLines: 200,
  /** Tasks that one agent has handed out at a time, the helpers among their owners, and how long they may take. */
  teamTasks: 20,
  helpers: 4,
  teamMinutes: 30,
  /** Outside MCP servers on a board, and the tools of all of them together. */
  toolServers: 5,
  /** For the owner to sign in to an outside server. */
  signInMinutes: 15,
  serverTools: 100,
  /** For one call to such a tool, and the characters of its result that a fairy is given. */
  serverSeconds: 60,
  serverResult: 30_000,
  areas: 50,
  areaLength: 1000,
  /** Jobs in a row that zones make of what agents put in them, with none of a person's. */
  zoneChain: 20,
  flowBlocks: 100,
  /** Times that one block runs, and steps that agents and the image model do, in one run. */
  flowTurns: 50,
  flowSteps: 200,
  flowMinutes: 30,
  /** Characters that go into one block, and that a run holds. */
  flowInput: 16_000,
  flowLength: 400_000,
  openFlows: 5,
  keptFlows: 20,
  /** What an image counts as in the budget. */
  imageTokens: 10_000,
  folders: 500,
  folderDepth: 8,
  /** A board's README line, or a relation's reason. */
  readmeLength: 300,
  pinnedBoards: 20,
  queryLength: 500,
  shapeLinks: 100,
  relationKinds: 50,
  graphNodes: 500,
  tours: 20,
  tourStops: 200,
  keptBackups: 100,
  outboundSeconds: 10,
  outboundBytes: MB,
  redirects: 3,
  /** A member's tokens, passkeys or invitations, and a board's links. */
  grants: 500,
  members: 1000,
  inviteDays: 7,
  keptAccessChanges: 2000,
  commands: 200,
  commandLength: 2000,
  policyLength: 1000,
  sessionDays: 90,
  /** Of a link to a file, for an app that came by OAuth. */
  downloadMinutes: 10,
  /** An OAuth app's client ID metadata document. */
  clientDocumentBytes: 5 * KB,
  /** Wrong secrets in a minute from one address, and from all together. */
  wrongSecrets: 10,
  wrongSecretsInAll: 30,
  /** In a minute. The rate-limit bindings in wrangler.toml hold the same two figures. */
  heavyCalls: 300,
  anonymousCalls: 120,
} as const

export const megabytes = (bytes: number): string => `${bytes / MB} MB`
