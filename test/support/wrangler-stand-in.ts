// Takes wrangler's place in a deploy, with its arguments, output and exit codes. The account is the JSON file that ACCOUNT names.
import { appendFileSync, existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { parseArgs } from 'node:util'

export interface Account {
  /** Each Worker's secrets, by its name. */
  workers: Record<string, Record<string, string>>
  /** Of the public Worker. */
  targets: string[]
  isLoggedOut?: boolean
  fault?: 'deploy' | 'declined' | 'list' | 'garbled list' | 'lost reply to put'
}

const file = process.env.ACCOUNT!
const account = JSON.parse(readFileSync(file, 'utf8')) as Account
const args = process.argv.slice(2)

function fail(message: string): never {
  console.error(`✘ [ERROR] ${message}`)
  process.exit(1)
}

function save() {
  writeFileSync(`${file}.new`, JSON.stringify(account))
  renameSync(`${file}.new`, file)
}

function workerOf(config = 'wrangler.toml') {
  if (account.isLoggedOut)
    fail("In a non-interactive environment, it's necessary to set a CLOUDFLARE_API_TOKEN")
  const text = readFileSync(config, 'utf8')
  const valueOf = (key: string) => new RegExp(`^${key} = "(.*)"`, 'm').exec(text)?.[1]
  if (!existsSync(valueOf('main')!)) fail('The entry-point file was not found.')
  return { name: valueOf('name')!, service: valueOf('service') }
}

const config = { type: 'string', short: 'c' } as const

if (args[0] === 'whoami') {
  const { json } = parseArgs({ args: args.slice(1), options: { json: { type: 'boolean' } } }).values
  console.log(json ? JSON.stringify({ loggedIn: !account.isLoggedOut }) : 'Getting User settings...')
  if (json && account.isLoggedOut) process.exit(1)
} else if (args[0] === 'deploy') {
  const { name, service } = workerOf(parseArgs({ args: args.slice(1), options: { config } }).values.config)
  if (account.fault === 'deploy') fail('A request to the Cloudflare API failed.')
  if (service && !account.workers[service])
    fail(`Could not resolve the service binding. Target script '${service}' not found.`)
  const targets = account.fault === 'declined' ? undefined : service ? account.targets : []
  if (targets) account.workers[name] ??= {}
  save()
  const output = process.env.WRANGLER_OUTPUT_FILE_PATH
  for (const entry of [{ type: 'wrangler-session' }, { type: 'deploy', worker_name: name, targets }])
    if (output) appendFileSync(output, `${JSON.stringify({ version: 1, ...entry })}\n`)
} else if (args[0] === 'secret' && args[1] === 'list') {
  const { values } = parseArgs({
    args: args.slice(2),
    options: { config, format: { type: 'string', default: 'json' } },
  })
  if (values.format !== 'json') fail('Invalid values: Argument: format')
  const { name } = workerOf(values.config)
  if (account.fault === 'list') fail('Authentication error [code: 10000]')
  const secrets = Object.keys(account.workers[name] ?? fail(`Worker "${name}" not found.`))
  const list = JSON.stringify(
    secrets.map((secret) => ({ name: secret, type: 'secret_text' })),
    null,
    '  ',
  )
  console.log("Proxy environment variables detected. We'll use your proxy for fetch requests.")
  console.log(account.fault === 'garbled list' ? list.slice(0, 10) : list)
} else if (args[0] === 'secret' && args[1] === 'put') {
  const { values, positionals } = parseArgs({
    args: args.slice(2),
    options: { config },
    allowPositionals: true,
  })
  if (positionals.length !== 1) fail('Not enough non-option arguments, or an unknown argument')
  const { name } = workerOf(values.config)
  account.workers[name] = { ...account.workers[name], [positionals[0]!]: readFileSync(0, 'utf8').trimEnd() }
  save()
  if (account.fault === 'lost reply to put') fail('fetch failed')
} else fail(`Unknown arguments: ${args.join(', ')}`)
