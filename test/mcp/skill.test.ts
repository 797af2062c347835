import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { fromRoot } from '../../scripts/paths.ts'
import { uniqueTitle } from '../support/board.ts'
import { connect, HANDSHAKES } from '../support/mcp.ts'

const skill = readFileSync(fromRoot('skills/drawroom/SKILL.md'), 'utf8')

test.each(HANDSHAKES)('on the handshake of %s, the skill is a resource', async (handshake) => {
  const { client } = await connect(handshake)
  const [{ uri }] = (await client.listResources()).resources
  expect((await client.readResource({ uri })).contents).toEqual([
    { uri, mimeType: 'text/markdown', text: skill },
  ])
  await expect(client.readResource({ uri: 'skill://other' })).rejects.toThrow('no resource')
})

test("the skill's examples draw with no repair and no lint, and it names the tools that there are", async () => {
  const { client, text } = await connect()
  const board = uniqueTitle()
  const replies = []
  for (const [, example] of skill.matchAll(/```json\n(.*?)```/gs))
    replies.push(await text('draw', { ...JSON.parse(example), board }))
  expect(replies).toEqual(Array(3).fill(expect.not.stringMatching(/lint|repaired/)))
  for (const { name } of (await client.listTools()).tools) expect(skill).toContain(`\`${name}\``)
})
