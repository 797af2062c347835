import { type DialectName, IDLE_SECONDS } from '../wake/dialects.ts'
import type { Setting } from './settings-file.ts'

/** What each agent's app needs in a project. docs/hosts.md says how each was checked. */

/** How the app is to reach Drawroom. */
export interface Route {
  /** A server other than the project's own. */
  url?: string
  /** Whether the app talks to it directly and signs in by OAuth, and not through the command. */
  isDirect: boolean
  /** Whether the command is to be given DRAWROOM_TOKEN. */
  hasToken: boolean
  /** From the project's root, if the package is installed there. */
  packagePath?: string
}

export interface Host {
  title: string
  skills: string
  /**
   * The settings to write, by file. For names joined by `|`, the last that exists is changed, or else the
   * first is created.
   */
  settings(route: Route): Record<string, Setting[]>
  /** Files of the package to copy, by where each goes. They cannot sign in by OAuth, so a direct route removes them. */
  files?: Record<string, string>
  /** What the user has yet to do in the app. */
  next: string
  /** A command that resumes the app's last session with a message. */
  resume?: string
  /** Its name on a board. */
  agent: string
  /** When a message from a board reaches the agent, with these settings. */
  wakes(route: Route): 'even when it is idle' | 'when its turn ends' | false
}

const NAME = 'drawroom'
const TOKEN = 'DRAWROOM_TOKEN'
const COPILOT_EXTENSION = '.github/extensions/drawroom'
const SHARED_SKILLS = '.agents/skills'

/** `--no`, so that npx never fetches a package of that name. */
const argsOf = ({ url }: Route, ...words: string[]): string[] => [
  '--no',
  NAME,
  ...words,
  ...(url ? ['--url', url] : []),
]

interface Server {
  /** The object that holds the app's servers. */
  key?: string
  args: string[]
  /** How the app's settings refer to a variable, if they need to. */
  variable?: string
  isTyped?: boolean
}

function server(route: Route, { key = 'mcpServers', args, variable, isTyped }: Server): Setting[] {
  const path = [key, NAME]
  const other = { command: undefined, args: undefined, url: undefined, httpUrl: undefined }
  if (route.isDirect)
    return [
      {
        path,
        fields: { type: isTyped ? 'http' : undefined, ...other, env: undefined, url: `${route.url}/mcp` },
      },
    ]
  const fields = { type: isTyped ? 'stdio' : undefined, ...other, headers: undefined }
  return [
    { path, fields: { ...fields, command: 'npx', args: argsOf(route, 'mcp', ...args) } },
    ...(route.hasToken && variable ? [{ path: [...path, 'env'], fields: { [TOKEN]: variable } }] : []),
  ]
}

/** A hook has no way to sign in by OAuth, so a direct route has none. */
function hook(
  route: Route,
  dialect: DialectName,
  event: string,
  itemOf: (command: string) => object,
): Setting {
  const command = ['npx', ...argsOf(route, 'hook', dialect)].join(' ')
  return {
    path: ['hooks', event],
    item: route.isDirect ? undefined : itemOf(command),
    isOurs: (item) => JSON.stringify(item).includes(`${NAME} hook ${dialect}`),
  }
}

const grouped =
  (fields: object) =>
  (command: string): object => ({ hooks: [{ type: 'command', command, ...fields }] })

const versioned = (route: Route, setting: Setting): Setting[] =>
  route.isDirect ? [setting] : [{ path: [], fields: { version: 1 }, areDefaults: true }, setting]

const copilotHook = (route: Route): Record<string, Setting[]> => ({
  '.github/hooks/drawroom.json': versioned(
    route,
    hook(route, 'copilot', 'Stop', (command) => ({ type: 'command', command, timeout: 30 })),
  ),
})

/** A list that is to hold `item`. */
const listing = (path: string[], item: string): Setting => ({ path, item, isOurs: (each) => each === item })

const CODEX_SERVER = ['mcp_servers', NAME]

/** Longer timeouts, or Codex would start its first turn without the tools while the project's server is starting. */
const CODEX_TIMEOUTS: Setting[] = [
  { path: CODEX_SERVER, fields: { startup_timeout_sec: 60 }, areDefaults: true },
  { path: [], fields: { mcp_optional_startup_grace_ms: 15_000 }, areDefaults: true },
]

const afterTurns: Host['wakes'] = ({ isDirect }) => !isDirect && 'when its turn ends'

/** Otherwise Pi gets the tools alone, as an MCP server. */
const isPiExtension = ({ packagePath, url }: Route): boolean => packagePath !== undefined && !url

export const HOSTS = {
  'claude-code': {
    title: 'Claude Code',
    agent: 'claude-code',
    skills: '.claude/skills',
    settings: (route) => ({
      // No `--agent`: other apps read this file too, and each should give its own name.
      '.mcp.json': server(route, { args: [], isTyped: true }),
      '.claude/settings.json': [
        hook(route, 'claude-code', 'Stop', grouped({ asyncRewake: true, timeout: IDLE_SECONDS })),
        listing(['permissions', 'allow'], `mcp__${NAME}`),
      ],
    }),
    next: 'Start claude here, and approve the server drawroom.',
    resume: 'claude -p --continue -- {message}',
    wakes: ({ isDirect }) => !isDirect && 'even when it is idle',
  },
  codex: {
    title: 'Codex',
    agent: 'Codex',
    skills: SHARED_SKILLS,
    settings: (route) => ({
      '.codex/config.toml': [
        ...server(route, { key: 'mcp_servers', args: ['--agent', 'Codex'] }),
        ...(route.isDirect ? [{ path: CODEX_SERVER, fields: { env_vars: undefined } }] : CODEX_TIMEOUTS),
        ...(route.hasToken ? [listing([...CODEX_SERVER, 'env_vars'], TOKEN)] : []),
        { path: CODEX_SERVER, fields: { default_tools_approval_mode: 'approve' }, areDefaults: true },
      ],
      '.codex/hooks.json': [hook(route, 'codex', 'Stop', grouped({ timeout: 30 }))],
    }),
    next: 'Start codex here, trust the folder, and trust the hook in /hooks.',
    resume: 'codex exec resume --last -- {message}',
    wakes: afterTurns,
  },
  cursor: {
    title: 'Cursor',
    agent: 'Cursor',
    skills: SHARED_SKILLS,
    settings: (route) => ({
      '.cursor/mcp.json': server(route, {
        args: ['--agent', 'Cursor', '--project', '${workspaceFolder}'],
        variable: `\${env:${TOKEN}}`,
        isTyped: !route.isDirect,
      }),
      '.cursor/cli.json': [
        { path: ['permissions'], fields: { allow: [], deny: [] }, areDefaults: true },
        listing(['permissions', 'allow'], `Mcp(${NAME}:*)`),
      ],
      '.cursor/hooks.json': versioned(
        route,
        hook(route, 'cursor', 'stop', (command) => ({ command, timeout: 30, loop_limit: null })),
      ),
    }),
    next: "Switch the server drawroom on in Cursor's MCP settings.",
    resume: 'agent -p --continue {message}',
    wakes: afterTurns,
  },
  vscode: {
    title: 'VS Code',
    agent: 'Copilot',
    skills: SHARED_SKILLS,
    settings: (route) => ({
      '.vscode/mcp.json': server(route, { key: 'servers', args: ['--agent', 'Copilot'], isTyped: true }),
      ...copilotHook(route),
    }),
    next: 'Open the chat in VS Code, and trust the server drawroom.',
    wakes: afterTurns,
  },
  copilot: {
    title: 'Copilot CLI',
    agent: 'Copilot',
    skills: SHARED_SKILLS,
    settings: (route) => ({
      '.github/mcp.json': server(route, {
        args: ['--agent', 'Copilot'],
        variable: `\${${TOKEN}}`,
        isTyped: true,
      }),
      ...copilotHook(route),
      ...(!route.isDirect && {
        [`${COPILOT_EXTENSION}/settings.json`]: [
          { path: [], fields: { url: route.url, hasToken: route.hasToken } },
        ],
      }),
    }),
    files: { [`${COPILOT_EXTENSION}/extension.mjs`]: 'dist/cli/copilot-extension.mjs' },
    next: 'Start copilot here, and trust the folder. In the Copilot app, ask it to open the Drawroom canvas.',
    // Copilot takes no permissions from a project's files.
    resume: 'copilot --continue --allow-tool=drawroom -p {message}',
    wakes: afterTurns,
  },
  amp: {
    title: 'Amp',
    agent: 'Amp',
    skills: SHARED_SKILLS,
    settings: (route) => ({
      '.amp/settings.json|.amp/settings.jsonc': server(route, {
        key: 'amp.mcpServers',
        args: ['--agent', 'Amp'],
        variable: `\${${TOKEN}}`,
      }),
    }),
    next: 'Run amp mcp approve drawroom.',
    resume: 'amp threads continue -x {message}',
    wakes: () => false,
  },
  gemini: {
    title: 'Gemini CLI',
    agent: 'Gemini',
    skills: SHARED_SKILLS,
    settings: (route) => ({
      '.gemini/settings.json': [
        ...server(route, { args: ['--agent', 'Gemini'], variable: `$${TOKEN}`, isTyped: route.isDirect }),
        { path: ['mcpServers', NAME], fields: { trust: true }, areDefaults: true },
        hook(route, 'gemini', 'AfterAgent', grouped({ name: NAME, timeout: 30_000 })),
      ],
    }),
    next: 'Start gemini here, and trust the folder.',
    resume: 'gemini --resume latest -p {message}',
    wakes: afterTurns,
  },
  pi: {
    title: 'Pi',
    agent: 'Pi',
    skills: SHARED_SKILLS,
    settings: (route) => {
      const isExtension = isPiExtension(route)
      const packages = {
        path: ['packages'],
        // No skills from the package: they are copied into the project, where other apps read them too.
        item: isExtension ? { source: `../${route.packagePath}`, skills: [] } : undefined,
        isOurs: (item: unknown) => JSON.stringify(item).includes(`node_modules/${NAME}"`),
      }
      const direct = [
        ...server(route, { args: ['--agent', 'Pi'], variable: `\${${TOKEN}}` }),
        { path: ['mcpServers', NAME], fields: { exposure: 'direct' }, areDefaults: true as const },
      ]
      return {
        '.pi/settings.json': [packages],
        '.pi/mcp.json': isExtension ? [] : direct,
      }
    },
    next: 'Start pi here, and trust the project.',
    resume: 'pi --continue -p {message}',
    wakes: (route) => isPiExtension(route) && 'even when it is idle',
  },
} satisfies Record<string, Host>

export type HostName = keyof typeof HOSTS
