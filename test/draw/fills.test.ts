import { expect, test } from 'vitest'
import { newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'

test('in a picture, every hatched shape refers to the hatching, whose paper follows the theme', async () => {
  const board = await newBoard({
    shapes: [box('a', 0, 0, { fill: 'pattern' }), box('b', 200, 0, { fill: 'pattern' })],
  })
  const papers = new Set()
  for (const theme of ['light', 'dark']) {
    const svg = String(await board.export('svg', { theme }))
    const [, id, paper] = /<pattern id="([^"]+)".*? fill="([^"]+)"/.exec(svg)!
    expect([...svg.matchAll(/ fill="url\(#([^)]+)\)"/g)].map(([, used]) => used)).toEqual([id, id])
    papers.add(paper)
  }
  expect(papers.size).toBe(2)
})
