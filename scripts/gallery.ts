import { readFile, writeFile } from 'node:fs/promises'
import { withServer } from '../bench/server.ts'
import { createClient } from '../protocol/client.ts'
import type { DrawInput } from '../protocol/operations/draw.ts'
import { fromRoot } from './paths.ts'

/** Draws each input of docs/gallery/, and writes the pictures and the page that shows them. */

const FOLDER = fromRoot('docs/gallery')
const TITLES: Record<string, string> = {
  aws: 'A serverless shop on AWS',
  kubernetes: 'A Kubernetes deployment',
  c4: 'A C4 container view',
  schema: 'A database schema',
  classes: 'A class diagram',
  review: 'A code review',
  sprint: 'A sprint board',
  lanes: 'A process in lanes',
  matrix: 'A 2×2',
  screens: 'Three screens',
}
const INTRODUCTION = `# Gallery

Each picture is the result of one [\`draw\`](drawing.md) call with no coordinates, and nothing was moved by hand.
\`npm run gallery\` draws them again and writes this page.
`

await withServer({}, async (origin) => {
  const call = createClient(origin)
  const sections: string[] = []
  for (const [name, title] of Object.entries(TITLES)) {
    const input = await readFile(`${FOLDER}/${name}.json`, 'utf8')
    const { id: board } = await call('createBoard', { title })
    const { repairs, lints } = await call('draw', { board, ...(JSON.parse(input) as DrawInput) })
    const faults = [...repairs, ...lints.filter((lint) => !/^crossing: \d/.test(lint))]
    if (faults.length > 0) throw new Error(`${name}: ${faults.join('; ')}`)
    const picture = await call('export', { board, format: 'png', scale: 1 })
    await writeFile(`${FOLDER}/${name}.png`, await picture.bytes())
    const source = `<details><summary>The input</summary>\n\n\`\`\`json\n${input}\`\`\`\n\n</details>`
    sections.push(`## ${title}\n\n![${title}](gallery/${name}.png)\n\n${source}\n`)
  }
  await writeFile(fromRoot('docs/gallery.md'), [INTRODUCTION, ...sections].join('\n'))
})
