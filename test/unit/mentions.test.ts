import { expect, test } from 'vitest'
import { findMentions } from '../../protocol/mentions.ts'

const NAMES = ['Ada', 'Ada/tests', 'Pat Lee', 'Sam Ray', 'Sam Roe', 'C++ (bot)', '李明']

test.each([
  ['@ada, and (@PAT LEE).', ['Ada', 'Pat Lee']],
  ["@Ada/tests @Ada's", ['Ada/tests', 'Ada']],
  ['@Pat is one, and @Sam two', ['Pat Lee', undefined]],
  ['@Adam @Ada-2 @Ada/other', [undefined, undefined, undefined]],
  ['@C++ (bot) look', ['C++ (bot)']],
  ['@李明你好', ['李明']],
  ['pat@Ada.com, `@Ada`, site.org/@Ada, @@ -1 +1 @@, @ Ada', []],
])('the mentions in %j are %j', (text, names) => {
  expect(findMentions(text, NAMES).map(({ name }) => name)).toEqual(names)
})
