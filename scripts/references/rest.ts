import { pathOf } from '../../protocol/client.ts'
import { type Contract, hasBody, pathFieldsOf } from '../../protocol/contract.ts'
import { jsonSchemaOf } from '../../protocol/json-schema.ts'
import { OPERATIONS, type OperationName } from '../../protocol/operations.ts'
import { PROBLEMS } from '../../protocol/problem.ts'
import { fieldsOf, tableOf } from './fields.ts'

interface Example {
  input?: Record<string, unknown>
  /** More arguments for curl. */
  extra?: string
  isAgent?: true
}

/** In the order that the page has them, in which they also run one after another. */
const EXAMPLES: Record<OperationName, Example> = {
  createBoard: { input: { title: 'Checkout' } },
  listBoards: {},
  getBoard: {},
  renameBoard: { input: { title: 'Checkout flow' } },
  duplicateBoard: {},
  draw: {
    input: {
      shapes: [
        { id: 'web', text: 'Web' },
        { id: 'api', text: 'API' },
      ],
      arrows: [{ from: 'web', to: 'api' }],
    },
  },
  exec: { input: { code: 'return editor.getCurrentPageShapes().length' } },
  scene: { input: { query: 'API' } },
  shapes: {},
  changes: { input: { since: 0 } },
  look: { extra: '-o board.png' },
  export: { input: { format: 'tldr' }, extra: '-o board.tldr' },
  previewExport: {},
  import: { input: { name: 'board.tldr' }, extra: '--data-binary @board.tldr' },
  help: { input: { topic: 'rotate' } },
  sendMessage: { input: { text: 'Add a cache here', to: 'Claude', shapes: ['api'] } },
  listMessages: {},
  inbox: { input: { wait: 25 }, isAgent: true },
  createAsk: { input: { question: 'Which cache?', options: ['Redis', 'KV'] }, isAgent: true },
  listAsks: {},
  answerAsk: { input: { id: 'a1', answer: 'KV' } },
  getAsk: { input: { id: 'a1' } },
  withdrawAsk: { input: { id: '$ASK_ID' } },
  createTask: { input: { title: 'Draw the cache', shapes: ['api'] } },
  claimTask: { isAgent: true },
  updateTask: { input: { id: 't1', status: 'done' }, isAgent: true },
  listTasks: {},
  deleteTask: { input: { id: 't1' } },
  askTeam: { input: { text: 'Map both services', members: ['Claude', 'Codex'] } },
  splitWork: { input: { parts: [{ title: 'Map billing', owner: 'Codex' }] }, isAgent: true },
  pin: { input: { shapes: ['api'] } },
  listPins: {},
  unpin: { input: { shapes: ['api'] } },
  point: { input: { shapes: ['api'], text: 'This is the slow one' }, isAgent: true },
  listPointers: {},
  report: { input: { text: 'ran the tests', evidence: '12 passed' }, isAgent: true },
  timeline: { input: { by: 'Claude' } },
  takeSnapshot: { input: { name: 'Before the review' } },
  listSnapshots: {},
  receipt: { input: { by: 'Claude' } },
  listAuthors: {},
  undo: { input: { agent: 'Claude' } },
  compareSnapshot: { input: { snapshot: 's1' } },
  restoreSnapshot: { input: { snapshot: 's1' } },
  deleteSnapshot: { input: { snapshot: 's1' } },
  getCard: { input: { id: '$DIFF_ID' } },
  downloadCard: { input: { id: '$DIFF_ID' }, extra: '-o fix.diff' },
  prepareCard: { input: { name: 'fix.diff' }, extra: '--data-binary @fix.diff' },
  commentOnCard: { input: { id: '$DIFF_ID', path: 'pay.ts', line: 1, text: 'Why three?' } },
  getCardState: { input: { id: '$DIFF_ID' } },
  editCard: {
    input: {
      id: '$PANEL_ID',
      part: 'title',
      base: { text: '', whole: '' },
      changes: [{ from: 0, to: 0, insert: 'Draft: ' }],
      typist: 'script',
      edit: 0,
    },
  },
  submitCard: { input: { id: '$PANEL_ID', values: '{"region":"eu"}' } },
  requestImport: { input: { id: '$FILE_ID' } },
  allowCard: { input: { id: '$PAGE_ID', version: '$VERSION' } },
  actAsCard: { input: { id: '$PAGE_ID', version: '$VERSION', action: 'message', text: 'Clicked' } },
  captureCard: { input: { id: '$PAGE_ID', image: '$UPLOAD_ID', of: 'first' } },
  unfurl: { input: { url: '$LINK' } },
  makeReal: { input: { shapes: ['api'], to: 'Claude' } },
  setArea: { input: { frame: '$FRAME_ID', instruction: 'Translate it', agent: 'Claude' } },
  listAreas: {},
  runFlow: { input: { shape: '$BLOCK_ID', to: 'Claude' } },
  listFlows: {},
  getFlow: { input: { id: 'r1' } },
  stopFlow: { input: { id: 'r1' } },
  generateImage: { input: { id: 'logo', prompt: 'A paper boat' } },
  createFairy: { input: { name: 'Fern', personality: 'Terse' } },
  listFairies: {},
  updateFairy: { input: { id: 'Fern', abilities: ['scene', 'look', 'say'] } },
  fairyChat: { input: { id: 'Fern' } },
  removeFairy: { input: { id: 'Fern' } },
  restoreFairy: { input: { id: 'Fern' } },
  setBudget: { input: { tokens: 500_000 } },
  addToolServer: { input: { name: 'tracker', url: '$MCP_URL' } },
  listToolServers: {},
  removeToolServer: { input: { name: 'tracker' } },
  listAgents: {},
  setFence: { input: { agent: 'Claude', shapes: ['api'] } },
  setAgentMode: { input: { agent: 'Claude', mode: 'plan' } },
  resumeAgent: { input: { agent: 'Claude' } },
  setWebhook: { input: { agent: 'Nightly', url: 'https://agent.example/wake' } },
  removeWebhook: { input: { agent: 'Nightly' } },
  endAgent: { input: { agent: 'Claude' } },
  createFolder: { input: { name: 'Systems', category: 'stable' } },
  updateFolder: { input: { id: 'Systems', category: 'active' } },
  fileBoard: { input: { folder: 'Systems', readme: 'How an order is paid', pinned: true } },
  browse: { input: { folder: 'Systems' } },
  describeBoard: {},
  thumbnail: { extra: '-o sketch.svg' },
  deleteFolder: { input: { id: 'Systems' } },
  restoreFolder: { input: { id: '$FOLDER_ID' } },
  search: { input: { q: 'checkout' } },
  brief: {},
  setKind: { input: { name: 'implements', flags: true } },
  listKinds: {},
  removeKind: { input: { name: 'implements' } },
  relate: { input: { shape: 'web>api', kind: 'depends on', reason: 'It has no cache' } },
  listRelations: {},
  graph: { input: { depth: 1 } },
  trace: { input: { shape: 'web' } },
  unrelate: { input: { shape: 'web>api' } },
  review: { input: { shape: 'api', outcome: 'correct' } },
  listReviews: {},
  setTour: { input: { name: 'Intro', stops: [{ shapes: ['web'], text: 'It starts here' }] } },
  listTours: {},
  present: { input: { tour: 'Intro', stop: 0 } },
  getPresentation: {},
  removeTour: { input: { name: 'Intro' } },
  createBackup: {},
  listBackups: {},
  downloadBackup: { input: { id: '$BACKUP_ID', part: 0 }, extra: '-o library.gz' },
  uploadBackup: { input: { id: 'mine', part: 0 }, extra: '--data-binary @library.gz' },
  restoreBackup: { input: { id: 'mine', check: true } },
  deleteBackup: { input: { id: 'mine' } },
  scheduleBackups: { input: { hours: 0, keep: 14 } },
  createLink: { input: { role: 'viewer', expiresIn: 86_400 } },
  listLinks: {},
  updateLink: { input: { id: '$LINK_ID', name: 'Design team', role: 'editor', agents: true } },
  revokeLink: { input: { id: '$LINK_ID' } },
  createToken: { input: { name: 'Nightly job', role: 'editor' } },
  listTokens: {},
  revokeToken: { input: { id: '$TOKEN_ID' } },
  deleteBoard: {},
}

/** Each section's title, by its first operation. */
const SECTIONS: Partial<Record<OperationName, string>> = {
  createBoard: 'Boards',
  draw: 'Drawing and reading',
  sendMessage: 'Messages and asks',
  createTask: 'Tasks and teams',
  pin: 'Pins and pointers',
  report: 'History',
  getCard: 'Cards',
  makeReal: 'Make Real, zones and flows',
  createFairy: 'Fairies',
  listAgents: 'Controlling agents',
  createFolder: 'Folders and search',
  setKind: 'Relations and review',
  setTour: 'Tours',
  createBackup: 'Backups',
  createLink: 'Share links and tokens',
  deleteBoard: 'Deleting a board',
}

function curlOf(name: OperationName): string {
  const contract: Contract = OPERATIONS[name]
  const { input = {}, extra, isAgent } = EXAMPLES[name]
  const path = pathOf(name, { ...input, board: '$BOARD' }).replaceAll('%24', '$')
  const fields = Object.entries(input).filter(([field]) => !pathFieldsOf(contract).includes(field))
  const body =
    hasBody(contract) &&
    fields.length > 0 &&
    `-d '${JSON.stringify(Object.fromEntries(fields)).replace(/\$[A-Z_]+/g, `'"$&"'`)}'`
  const impliedMethod = body ? 'POST' : 'GET'
  return [
    'curl',
    isAgent ? '-H "Authorization: Bearer $TOKEN"' : '-b cookies.txt',
    contract.method !== impliedMethod && `-X ${contract.method}`,
    `"$URL${path}"`,
    extra,
    body,
  ]
    .filter(Boolean)
    .join(' ')
}

function rowOf(name: OperationName): string[] {
  const contract: Contract = OPERATIONS[name]
  const needs = [
    contract.role,
    contract.personOnly && 'person',
    contract.allBoards && 'all boards',
    contract.directsAgents && 'agents',
    contract.notForViewLinks && 'no view link',
  ]
  const fields = fieldsOf(jsonSchemaOf(contract.input), pathFieldsOf(contract))
  return [
    `\`${name}\`<br>\`${contract.method} ${contract.path.replace('/api/boards/{board}/', '…/')}\``,
    needs.filter(Boolean).join(', '),
    [contract.description, fields].filter(Boolean).join('<br>'),
  ]
}

function sections(): string[] {
  const groups: OperationName[][] = []
  for (const name of Object.keys(EXAMPLES) as OperationName[]) {
    if (name in SECTIONS) groups.push([])
    groups.at(-1)!.push(name)
  }
  return groups.flatMap((names) => [
    `## ${SECTIONS[names[0]!]}`,
    tableOf(['Operation', 'Needs', 'Purpose and fields'], names.map(rowOf)),
    ['```sh', ...names.map(curlOf), '```'].join('\n'),
  ])
}

/** The generated part of docs/rest.md. */
export const restReference = (): string =>
  [
    ...sections(),
    '## Error codes',
    tableOf(
      ['`code`', 'Status', 'Title'],
      Object.entries(PROBLEMS).map(([code, [status, title]]) => [`\`${code}\``, String(status), title]),
    ),
  ].join('\n\n')
