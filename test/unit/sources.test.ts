import { expect, test } from 'vitest'
import { filesAddressOf } from '../../cli/git/web-address.ts'
import { findSymbol } from '../../cli/sources/find-symbol.ts'
import { findAgain, traceOf } from '../../cli/sources/stamps.ts'
import { hrefOf, normalLink } from '../../protocol/links.ts'

test.each([
  ['./src\\pay.ts:10-30', 'src/pay.ts#L10-L30'],
  ['src/pay.ts#L7', 'src/pay.ts#L7'],
  ['src//pay/', 'src/pay'],
  ['www.example.com/a', 'https://www.example.com/a'],
  ['[[Shop#db]]', '[[Shop#db]]'],
  ...[
    'javascript:alert(1)',
    'data:text/html,x',
    '/etc/passwd',
    '//example.com',
    '../x',
    'a/../../x',
    'C:\\x',
    'a#L9-L3',
    '[[a]] b',
  ].map((text) => [text, '']),
])('the link %j is %j', (given, link) => {
  expect(normalLink(given)).toBe(link)
})

test.each([
  ['https://me:secret@github.com/acme/shop.git', 'https://github.com/acme/shop/blob/HEAD/a%20b.ts#L2-L5'],
  ['git@gitlab.example.com:acme/shop.git', 'https://gitlab.example.com/acme/shop/-/blob/HEAD/a%20b.ts#L2-5'],
  ['ssh://git@bitbucket.org:22/acme/shop', 'https://bitbucket.org/acme/shop/src/HEAD/a%20b.ts#lines-2:5'],
  ['/srv/git/shop', 'a%20b.ts#L2-L5'],
])('with the remote %s a link leads to %s', (remote, href) => {
  expect(hrefOf('a b.ts#L2-L5', filesAddressOf(remote))).toBe(href)
})

test.each([
  [
    'a.ts',
    'charge',
    '// function charge\ncharge(1)\nexport async function charge(\n  a,\n) {\n\n  b()\n}\nnext()',
    [3, 8],
  ],
  ['a.ts', 'charge', 'import { charge } from "b"\nfunction chargeAll() {\n  charge(1)\n}', undefined],
  [
    'a.ts',
    'B.run',
    'class A {\n  run() {}\n}\nclass B {\n  async run(a: string): void {\n    x\n  }\n}',
    [5, 7],
  ],
  ['a.py', 'charge', 'def charge(a):\n    return a\n\n\ndef other(): pass', [1, 2]],
  ['a.go', 'Cart.Total', 'type Cart struct{}\nfunc (c *Cart) Total() int {\n\treturn 1\n}', [2, 4]],
  ['a.rs', 'charge', 'pub(crate) fn charge() {\n    1\n}', [1, 3]],
  ['a.java', 'charge', 'class A {\n  public static List<X> charge(int a) {\n  }\n}', [2, 3]],
  ['a.c', 'charge', 'static int *charge(int a)\n{\n  return 0;\n}', [1, 4]],
  ['a.yml', 'services.web', 'services:\n  web:\n    image: x\n  db: y', [2, 3]],
  ['a.sql', 'orders', 'CREATE TABLE public.orders (\n  id int\n);', [1, 3]],
  ['a.md', 'set-up', '# A\n## Set up\n```\n# not one\n```\n## Next', [2, 5]],
])('%s#%s', (path, symbol, text, range) => {
  expect(findSymbol(text.split('\n'), symbol, path)).toEqual(range)
})

test.each([
  ['have moved', 'x y a b c d e f', [5, 7]],
  ['have moved and grown', 'x a b c new d e f', [4, 7]],
  ['are rewritten in place', 'a b x y z f', [3, 5]],
  ['are deleted', 'a b f g h', undefined],
])('lines that %s', (_, now, range) => {
  const stamp = { link: '', print: '', ...traceOf([...'abcdef'], [3, 5]) }
  expect(findAgain(stamp, now.split(' '), [3, 5])).toEqual(range)
})
