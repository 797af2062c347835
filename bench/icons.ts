import type { Client } from '../protocol/client.ts'
import type { DrawInput } from '../protocol/operations/draw.ts'
import { boardOf } from './draws.ts'
import { interleaved, ratioOf, shown, spreadOf } from './samples.ts'

const ICONS =
  'postgres redis kafka react docker nginx python lambda s3 sqs dynamodb cloudfront cognito pod ingress bigquery pubsub aks vnet lock user mail globe server bell'.split(
    ' ',
  )

/** A tree of 25 boxes. */
const diagram = (hasIcons: boolean): DrawInput => ({
  shapes: ICONS.map((icon, i) => ({ id: `n${i}`, text: `Service ${i}`, ...(hasIcons && { icon }) })),
  arrows: ICONS.slice(1).map((_, i) => ({ from: `n${Math.floor(i / 3)}`, to: `n${i + 1}` })),
})

export async function icons(call: Client): Promise<void> {
  const kinds = { plain: diagram(false), icons: diagram(true) }
  const cases = await Promise.all(
    Object.entries(kinds).map(async ([kind, input]) => {
      const board = await boardOf(call, [input])
      return {
        [`draw ${kind}`]: () => boardOf(call, [input]),
        [`picture ${kind}`]: async () => (await call('look', { board })).bytes(),
      }
    }),
  )
  const samples = await interleaved(Object.assign({}, ...cases), 15, 4)
  console.log('A diagram of 25 nodes with icons, against the same without. The aim is 1.3× at most.')
  for (const job of ['draw', 'picture']) {
    const [plain, drawn] = [samples.get(`${job} plain`)!, samples.get(`${job} icons`)!]
    console.log(`${job}: ${shown(spreadOf(drawn), ' ms')}, ${shown(ratioOf(drawn, plain), '×')}`)
  }
}
