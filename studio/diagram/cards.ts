import type { CardToRead, MeasuredReading } from '../../canvas/cards/read-cards.ts'
import type { PictureRequest } from '../../canvas/render/render-svg.tsx'
import type { FontLoader } from '../../canvas/text/fonts.ts'
import type { Drawn } from '../../cards/kind.ts'
import type { Theme } from '../../cards/look.ts'
import { sizeFor } from '../../cards/mermaid/fit.ts'
import { isCard } from '../../cards/record.ts'

/** Brings Mermaid's drawings to the jobs that picture and measure cards. */

/** In characters: the text of the diagrams that one job draws, and the drawings that are kept for the next. */
const MOST = { drawn: 30_000, kept: 2_000_000 }
/** What the shortest diagram counts as. */
const LEAST = 500

const kept = new Map<string, Drawn | undefined>()
let keptSize = 0

function drawerFor(theme: Theme, fonts: FontLoader): (text: string) => Promise<Drawn | undefined> {
  let left = MOST.drawn
  return async (text) => {
    const key = `${theme} ${text}`
    if (kept.has(key) || left <= 0) return kept.get(key)
    const drawn = await (await import('./draw.ts')).drawDiagram(text, theme, fonts)
    left -= Math.min(MOST.drawn / 3, Math.max(LEAST, text.length))
    if (keptSize > MOST.kept) {
      kept.clear()
      keptSize = 0
    }
    kept.set(key, drawn)
    keptSize += key.length + (drawn?.markup.length ?? 0)
    return drawn
  }
}

export async function withDiagrams(request: PictureRequest, fonts: FontLoader): Promise<PictureRequest> {
  const draw = drawerFor(request.theme, fonts)
  const shown = new Set<string>(request.entries.map(({ id }) => id))
  const cards = { ...request.cards }
  for (const record of request.records) {
    if (!isCard(record) || record.type !== 'mermaid' || !shown.has(record.id)) continue
    const extras = cards[record.id]
    cards[record.id] = { ...extras, drawn: await draw(extras?.text ?? record.props.text) }
  }
  return { ...request, cards }
}

export async function sizedToDiagrams(
  cards: CardToRead[],
  readings: MeasuredReading[],
  fonts: FontLoader,
): Promise<MeasuredReading[]> {
  const draw = drawerFor('light', fonts)
  const sized = [...readings]
  for (const [i, { type, content, w }] of cards.entries()) {
    const drawn = type === 'mermaid' && (await draw(content.text))
    if (drawn) sized[i] = { ...readings[i]!, ...sizeFor(drawn, w), isMeasured: true }
  }
  return sized
}
