import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'esbuild'
import { filesIn } from './bundle.ts'
import { fromRoot } from './paths.ts'

/** The board's view for chats, as one page that fetches nothing. It is `.txt`, so that our own origin never runs it. */
export async function bundleChat(folder: string): Promise<string[]> {
  const { outputFiles, metafile } = await build({
    metafile: true,
    entryPoints: [fromRoot('client/chat/main.tsx')],
    bundle: true,
    minify: true,
    format: 'esm',
    jsx: 'automatic',
    outdir: folder,
    write: false,
    logLevel: 'error',
  })
  const [script, style] = ['.js', '.css'].map(
    (ending) => outputFiles.find(({ path }) => path.endsWith(ending))!.text,
  )
  writeFileSync(
    join(folder, 'board.txt'),
    `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Drawroom</title><style>${style}</style><div id="root"></div><script type="module">${script}</script></html>`,
  )
  return filesIn(metafile)
}
