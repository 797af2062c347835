import { expect, test } from 'vitest'
import { randomFrom } from '../../canvas/layout/random.ts'
import { graphemesOf } from '../../canvas/text/graphemes.ts'

const PARTS = [
  'a',
  '語',
  '\r',
  '\n',
  '🇯',
  '🇵',
  '👩',
  '\u200d',
  '🏽',
  '\u0301',
  '\u0301'.repeat(300),
  'क्',
  '\ud83d',
]

test('a long text has the same graphemes in windows as it has whole', () => {
  const random = randomFrom(1)
  for (let round = 0; round < 30; round++) {
    const text = Array.from({ length: 20 * round }, () => PARTS[Math.floor(random() * PARTS.length)]).join('')
    const whole = Array.from(new Intl.Segmenter().segment(text), ({ segment, index }) => ({ segment, index }))
    expect([...graphemesOf(text)]).toEqual(whole)
  }
})
