import * as fc from 'fast-check'
import { createPatch } from 'diff'
import { describe, expect, test } from 'vitest'
import { guessKind } from '../../client/content/guess-kind.ts'
import { kind as code } from '../../cards/code/card.ts'
import { kind as diff } from '../../cards/diff/card.ts'
import { parseDiff, recount } from '../../cards/diff/parse.ts'
import { markdownBlocks, withTask } from '../../cards/markdown/parse.ts'
import { kind as panel } from '../../cards/panel/card.ts'
import { answersIn, specOf } from '../../cards/panel/spec.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { DIFF, FORM } from '../support/cards.ts'

const content = (text, options = {}, title = '') => ({ text, options, title })
const setting = { room: { w: 500, h: 500 }, theme: 'light', lines: 50 }
const SEEDED = { seed: 7, numRuns: 200 }

describe('markdown', () => {
  test('each task knows its line, after front matter and in quotes and nested lists', () => {
    const text =
      '---\na: 1\n---\n- [ ] one\n  - [X] two\n\n> 1. [ ] three [ ]\n\n```\n- [ ] code\n```\n- \\[ ] not one\n- [x](https://a.invalid)'
    const tasks = [
      ...JSON.stringify(markdownBlocks(text, 50)).matchAll(/"marker":(true|false),"line":(\d+)/g),
    ]
    expect(tasks.map(([, isDone, line]) => `${isDone} ${line}`)).toEqual(['false 3', 'true 4', 'false 6'])
    expect(withTask(text, 6, true)).toBe(text.replace('[ ] three', '[x] three'))
  })

  test('an alert is a quote with a title, and any other bracket stays text', () => {
    const blocks = markdownBlocks(
      '> [!WARNING]\n> Hot\n\n> [!tip]\n>\n> Blow\n\n> [!OTHER]\n\n> [!NOTE] x',
      50,
    )
    expect(
      blocks.map(({ tone, blocks: lines }) => [tone, ...lines.map(({ spans }) => spans[0].text)]),
    ).toEqual([
      ['orange', 'Warning', 'Hot'],
      ['green', 'Tip', 'Blow'],
      [undefined, '[!OTHER]'],
      [undefined, '[!NOTE] x'],
    ])
  })

  test('only web and mail addresses are links', () => {
    const text =
      '[a](javascript:alert(1)) [b](/api/tokens) [c](data:text/html,x) ![d](https://a.invalid/d.png) https://b.invalid/ <mailto:c@c.invalid>'
    const [{ spans }] = markdownBlocks(text, 50)
    expect(spans.flatMap(({ href }) => href ?? [])).toEqual([
      'https://a.invalid/d.png',
      'https://b.invalid/',
      'mailto:c@c.invalid',
    ])
  })

  test.each(['>', '[', '*a **b ', '- ', '`a``', '<a '])('%j without end is cut with a note', (mark) => {
    expect(JSON.stringify(markdownBlocks(`${mark.repeat(250_000)}x`, 50).at(-1))).toContain(
      'A download has them all',
    )
  })
})

describe('code', () => {
  test('highlighting keeps every character of every line', () => {
    const source = fc.array(
      fc.constantFrom('`', '${', '}', '/*', '*/', '"', '\n', 'if ', '<b>', '1', ' ', '\\'),
      { maxLength: 40 },
    )
    fc.assert(
      fc.property(source, fc.constantFrom('ts', 'python', 'html', 'nothing'), (parts, lang) => {
        const text = `${parts.join('')}.`
        const [{ lines }] = code.blocks(content(text, { lang }), setting)
        expect(lines.map(({ spans }) => spans.map((span) => span.text).join('')).join('\n')).toBe(text)
      }),
      SEEDED,
    )
  })

  test("a file's name gives the language, and what is cut is counted", () => {
    const [{ lines }, note] = code.blocks(
      content(`def f(): pass\n${'x\n'.repeat(99)}`, {}, 'src/a.py'),
      setting,
    )
    expect(lines[0]).toMatchObject({
      gutter: '  1',
      spans: expect.arrayContaining([{ text: 'def', tone: 'violet' }]),
    })
    expect(JSON.stringify(note)).toContain('The first 50 of 100 lines')
    expect(JSON.stringify(code.blocks(content('x'.repeat(1200)), setting))).toContain('200 more characters')
  })
})

describe('diff', () => {
  test('a true diff is left alone, and its lines have the numbers that they have in the files', () => {
    const file = fc.array(fc.constantFrom('a', 'b', '', '-- c', '++ d', '@@ e', '- '), { maxLength: 25 })
    fc.assert(
      fc.property(file, file, (before, after) => {
        const patch = createPatch(
          'f',
          ...[before, after].map((lines) => lines.map((line) => `${line}\n`).join('')),
        )
        expect(recount(patch)).toEqual({ text: patch, recounted: [] })
        for (const line of parseDiff(patch)[0].hunks.flat())
          expect([line.old && before[line.old - 1], line.new && after[line.new - 1]]).toEqual([
            line.old && line.code,
            line.new && line.code,
          ])
      }),
      SEEDED,
    )
  })

  test.each(['@@ -1,9 +1,7 @@', '@@ -1 +1 @@', '@@', '@@ ... @@'])(
    'the header %s is counted again, and that is said',
    (header) => {
      expect(diff.read(content(DIFF.replace(/@@.*/, header)))).toMatchObject({
        text: DIFF,
        repairs: [expect.stringContaining('line 4')],
      })
    },
  )

  test('an email, a rename, a new file and a binary one are read', () => {
    const text = `From: A\nSubject: Fix\n---\n pay.ts | 2 +-\n\n${DIFF}diff --git a/x b/y\nrename from x\nrename to y\ndiff --git a/p.png b/p.png\nBinary files a/p.png and b/p.png differ\ndiff --git a/n b/n\nnew file mode 100644\n--- /dev/null\n+++ b/n\n@@ -0,0 +1 @@\n+n\n\\ No newline at end of file\n-- \n2.50.0\n`
    expect(parseDiff(text).map(({ name, fate, added }) => `${name} ${fate} ${added}`)).toEqual([
      'pay.ts  1',
      'y renamed from x 0',
      'p.png binary 0',
      'n new 1',
    ])
  })

  test('a line that has lost its mark is named, not dropped', () => {
    expect(() => diff.read(content(DIFF.replace(' const', 'const')))).toThrow('line 5: "const order')
  })
})

describe('panel', () => {
  const read = (spec) => panel.read(content(JSON.stringify(spec)))
  const flat = (elements, state = {}) => ({ root: 'a', elements, state })
  const repeated = (child) => ({ type: 'Stack', repeat: { statePath: '/list' }, children: [child] })

  test.each([
    [flat({ a: { type: 'Buton' } }), 'elements.a.type: "Buton" is not known'],
    [
      flat({ a: { type: 'Text', props: { txt: 'x' } } }),
      'elements.a.props.txt: no such field. Did you mean "text"?',
    ],
    [flat({ a: { type: 'Select', visible: false } }), 'elements.a.props.options: missing'],
    [flat({ a: { type: 'Stack', children: ['b'] } }), 'child "b" which does not exist'],
    [flat({ a: { type: 'Stack', children: ['a'] } }), '"a" is already in the panel'],
    [
      flat({ a: { type: 'Input', watch: { '/a': { action: 'submit' } } } }),
      'elements.a.watch: only a press can submit',
    ],
    [
      flat({
        a: {
          type: 'Input',
          watch: {
            '/a': { action: 'setState', params: { statePath: '/b/c', value: 1 } },
            '/b': { action: 'pushState', params: { statePath: '/a', value: 1 } },
          },
        },
      }),
      'for ever',
    ],
    [flat({ a: { type: 'Input', props: { value: { $bindState: '/__proto__/x' } } } }), '__proto__'],
    [
      flat({ a: repeated('b'), b: repeated('c'), c: { type: 'Text' } }, { list: Array(1000).fill(1) }),
      `${LIMITS.panelParts} elements`,
    ],
  ])('a broken spec is refused with its place (%#)', (spec, message) => {
    expect(() => read(spec)).toThrow(message)
  })

  test('a spec may be in a fence, and have comments', () => {
    expect(panel.read(content(`\`\`\`json\n// Ship\n${JSON.stringify(FORM)}\n\`\`\`\n`))).toEqual(read(FORM))
  })

  test('a submission has the fields, and not the data that the panel only shows', () => {
    const spec = specOf(JSON.stringify({ ...FORM, state: { rows: [1, 2] } }))
    expect(answersIn(spec, { ...spec.state, version: '1.2' })).toEqual({ version: '1.2', page: false })
  })
})

test.each([
  [DIFF, 'diff'],
  ['a\tb\r\n1\t2\r\n', 'table'],
  ['# Plan\n\nWords', 'markdown'],
  ['To do\n- [ ] one', 'markdown'],
  ['<!DOCTYPE html>\n<p>Hi', 'html'],
  ['{"mark":"bar","encoding":{"x":{"field":"a"}}}', 'chart'],
  ['timeline\n2020 : a', 'mermaid'],
  ['pie\n"a": 1', 'mermaid'],
  ['pie\nand custard', undefined],
  ['Two plain\nlines, with - and #1', undefined],
  ['\tindented\n\tcode', undefined],
])('pasted %j is %s', (text, kind) => {
  expect(guessKind(text, '')).toBe(kind)
})
