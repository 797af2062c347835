import { expect, test } from 'vitest'
import { expectSound } from '../support/soundness.ts'
import { drawn, marked } from './support.ts'

test('a label shows a line break, bold and an ampersand, and no markup', async () => {
  const { shapes, propsOf } = await drawn('flowchart LR\na["Edge<br/>cache"] --> b["<b>DB</b> &amp; queue"]')
  expect(shapes).toMatchObject({ 'd.a': { text: 'Edge\ncache' }, 'd.b': { text: 'DB & queue' } })
  expect(marked(propsOf('b').richText, 'bold')).toEqual(['DB'])
})

test('Markdown, entities and generics in labels read as their author meant', async () => {
  const { shapes, propsOf } = await drawn(`flowchart TD
    a["\`**Hot** *path*\`"]
    b["#quot;one#quot; #35;1"]
    c["List<String>"]
    d[snake_case_name]`)
  expect(['a', 'b', 'c', 'd'].map((id) => shapes[`d.${id}`].text)).toEqual([
    'Hot path',
    '"one" #1',
    'List<String>',
    'snake_case_name',
  ])
  expect(marked(propsOf('a').richText, 'italic')).toEqual(['path'])
})

test('node shapes become ours, and one that we lack is reported', async () => {
  const { shapes, reply } = await drawn(`flowchart TD
    a[a] --> b([b]) --> c((c)) --> d{d} --> e{{e}} --> f[/f/] --> g[/g\\] --> h[(h)] --> i@{ shape: tri }
    j@{ shape: doc } --> k@{ shape: h-cyl } --> l@{ shape: disk } --> m@{ icon: "logos:aws-lambda" }`)
  expect([...'abcdefghijklm'].map((id) => shapes[`d.${id}`].type).join(' ')).toBe(
    'rectangle pill ellipse diamond hexagon rhombus trapezoid cylinder triangle document queue cylinder icon',
  )
  expect(shapes['d.m'].icon).toBe('aws/lambda')
  expect(reply.notes).toEqual(['d: there is no disk shape → cylinder'])
})

test('links keep their lines, heads and colours, and an invisible one is not drawn', async () => {
  const { arrows, propsOf } = await drawn(`flowchart LR
    a --- b -.-> c ==> d <--> e --o f --x g ~~~ h
    linkStyle 0 stroke:red`)
  expect(Object.keys(arrows)).toHaveLength(6)
  expect(propsOf('a>d.b')).toMatchObject({ arrowheadEnd: 'none', dash: 'solid', color: 'red', size: 's' })
  expect(propsOf('b>d.c')).toMatchObject({ arrowheadEnd: 'arrow', dash: 'dashed', color: 'black' })
  expect(propsOf('c>d.d')).toMatchObject({ size: 'm' })
  expect(propsOf('d>d.e')).toMatchObject({ arrowheadStart: 'arrow', arrowheadEnd: 'arrow' })
  expect(propsOf('e>d.f')).toMatchObject({ arrowheadEnd: 'dot' })
  expect(propsOf('f>d.g')).toMatchObject({ arrowheadEnd: 'bar' })
})

test('classes and styles give the nearest colour, and only web links are kept', async () => {
  const { propsOf } = await drawn(`flowchart LR
    a:::good --> b
    classDef good fill:#d4edda,stroke:#28a745
    style b fill:#fff,stroke:#d00,stroke-dasharray: 5 5
    click a "https://example.com/docs"
    click b "javascript:alert(1)"`)
  expect(propsOf('a')).toMatchObject({ color: 'green', url: 'https://example.com/docs' })
  expect(propsOf('b')).toMatchObject({ color: 'red', dash: 'dashed', url: '' })
})

test('subgraphs nest as frames, take a node that was used earlier, and hold arrows', async () => {
  const { board, shapes, arrows, reply } = await drawn(`flowchart TB
    user --> api
    subgraph cloud[Cloud]
      subgraph vpc[VPC]
        api --> db
      end
    end
    admin --> vpc`)
  expect(shapes).toMatchObject({
    'd.cloud': { type: 'frame', text: 'Cloud' },
    'd.vpc': { type: 'frame', in: 'd.cloud' },
    'd.api': { in: 'd.vpc' },
  })
  expect(arrows['d.admin>d.vpc']).toMatchObject({ from: 'd.admin', to: 'd.vpc' })
  expect(reply.lints).toEqual([])
  expect((await board.draw({ shapes: [{ id: 'd.api', text: 'API' }] })).updated).toContain('d.api')
  await expectSound(board)
})

test('a loop and two opposite links are three arrows, clear of each other', async () => {
  const { arrows, reply } = await drawn('flowchart LR\na -- retry --> a\na -- ask --> b\nb -- answer --> a')
  expect(arrows).toMatchObject({
    'd.a>d.a': { text: 'retry' },
    'd.a>d.b': { text: 'ask' },
    'd.b>d.a': { text: 'answer' },
  })
  expect(reply.lints).toEqual([])
})

test('what is not drawn is reported', async () => {
  const { reply, shapes } = await drawn(`%%{init: {"theme": "forest"}}%%
    flowchart LR
    a[fa:fa-car Car] --x b["<img src='x.png'/>Logo"]`)
  expect([shapes['d.a'].text, shapes['d.b'].text]).toEqual(['Car', 'Logo'])
  expect(shapes['d.a'].icon).toBe('lucide/car')
  for (const word of ['images', 'themes']) expect(reply.notes.join()).toContain(word)
})
