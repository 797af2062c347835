import { spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { Command } from 'commander'
import { ROOT } from './paths.ts'

/** The studio goes first, since the public Worker is bound to it. */
const CONFIGS = ['wrangler.studio.toml', 'wrangler.toml']

const NEXT_STEPS = `
Both Workers are deployed. A new server refuses every request until it has a secret, and shows no board until it has a key:
  npx wrangler secret put OWNER_SECRET
  npx wrangler secret put TLDRAW_LICENSE_KEY
docs/hosting.md has the details.`

const { dryRun } = new Command('npm run deploy --')
  .description('Deploy both Workers to your Cloudflare account.')
  .option('--dry-run', 'check and measure them, and upload nothing')
  .parse()
  .opts<{ dryRun?: true }>()

for (const config of CONFIGS) {
  const wrangler = createRequire(import.meta.url).resolve('wrangler')
  const args = [wrangler, 'deploy', '--config', config, ...(dryRun ? ['--dry-run'] : [])]
  if (spawnSync(process.execPath, args, { cwd: ROOT, stdio: 'inherit' }).status === 0) continue
  console.error(`${config} was not deployed. What wrangler printed above says why.`)
  process.exit(1)
}
if (!dryRun) console.log(NEXT_STEPS)
