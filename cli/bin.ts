#!/usr/bin/env node
// Everything else is imported after this check, since an old Node would fail on it with a stack trace.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)

// Miniflare needs 22.19, and node:sqlite has no flag from 23.4.
if (major < 22 || (major === 22 && minor < 19) || (major === 23 && minor < 4)) {
  console.error(
    `Drawroom needs Node 22.19 or later, and this is Node ${process.versions.node}. Install Node 24 from https://nodejs.org and run this again.`,
  )
  process.exitCode = 1
} else {
  process.getBuiltinModule('node:module').enableCompileCache()
  const { main } = await import('./main.ts')
  await main(process.argv.slice(2))
}
