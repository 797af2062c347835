import { randomBytes } from 'node:crypto'
import { createRequire } from 'node:module'
import { Command } from 'commander'
import { addressAmong } from './deploy/address.ts'
import { checkUp } from './deploy/check-up.ts'
import { Wrangler } from './deploy/wrangler.ts'

const STUDIO = 'wrangler.studio.toml'
const WORKER = 'wrangler.toml'
const SEE_ABOVE = 'What wrangler printed above says why.'

const options = new Command('npm run deploy --')
  .description('Deploy both Workers to your Cloudflare account, and check the result.')
  .option('--dry-run', 'check and measure them, and upload nothing')
  .option('--wrangler <file>', 'a wrangler to use in place of the installed one')
  .parse()
  .opts<{ dryRun?: true; wrangler?: string }>()
const wrangler = new Wrangler(options.wrangler ?? createRequire(import.meta.url).resolve('wrangler'))

function fail(message: string): never {
  console.error(`\n${message}`)
  process.exit(1)
}

const deploy = (config: string): string[] =>
  wrangler.deploy(config, options.dryRun ?? false) ?? fail(`${config} was not deployed. ${SEE_ABOVE}`)

function makeOwnerSecret(): string {
  const secret = randomBytes(24).toString('hex')
  const isStored = wrangler.putSecret(WORKER, 'OWNER_SECRET', secret)
  // A request that seemed to fail may have arrived, and the next deploy would then keep this secret.
  if (!isStored)
    fail(
      `The owner's secret may not be stored. ${SEE_ABOVE}\nDeploy again. If that makes no new one, it is:\n\n  ${secret}\n`,
    )
  console.log(`\nYou sign in with this secret. Save it now, since it is not shown again:\n\n  ${secret}`)
  return secret
}

if (!options.dryRun && !wrangler.isLoggedIn())
  fail(
    'wrangler could not confirm a login to Cloudflare. Run `npx wrangler login`, or set CLOUDFLARE_API_TOKEN. Nothing was deployed.',
  )

// The studio goes first, since the public Worker is bound to it.
deploy(STUDIO)
const address = addressAmong(deploy(WORKER))
if (options.dryRun) process.exit()

// The Worker exists by now, so a listing that fails never means a first run. Without a secret it refuses every request.
const secrets =
  wrangler.secretNames(WORKER) ??
  fail(
    `Both Workers are deployed, but their secrets could not be listed, so none was made or changed. ${SEE_ABOVE}`,
  )
const newSecret = secrets.includes('OWNER_SECRET') ? undefined : makeOwnerSecret()

if (address && !(await checkUp(address, newSecret)))
  fail(`Drawroom is deployed at ${address}, but it failed a check.`)
if (!secrets.includes('TLDRAW_LICENSE_KEY'))
  console.log(
    '\nBoards show in a browser once it has a tldraw key: npx wrangler secret put TLDRAW_LICENSE_KEY',
  )
console.log(
  address
    ? `\nDrawroom is at ${address}`
    : '\nDrawroom is deployed, but no route names one address. Check it with: npx drawroom doctor --url ADDRESS',
)
