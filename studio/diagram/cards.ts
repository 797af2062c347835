import type { CardToRead, MeasuredReading } from '../../canvas/cards/read-cards.ts'
import type { PictureRequest } from '../../canvas/render/render-svg.tsx'
import type { FontLoader } from '../../canvas/text/fonts.ts'
import type { Drawn } from '../../cards/kind.ts'
import type { Theme } from '../../protocol/themes.ts'
import { sizeFor } from '../../cards/mermaid/fit.ts'
import { isCard } from '../../cards/record.ts'

/** Renders mermaid cards on the server, for the jobs that draw pictures and measure cards. */

/** The most effort (see `effortOf`) that one job spends on diagrams, and the size of the cache in characters. */
const MOST = { effort: 4, kept: 2_000_000 }

const kept = new Map<string, Drawn | undefined>()
let keptSize = 0

function drawerFor(theme: Theme, fonts: FontLoader): (text: string) => Promise<Drawn | undefined> {
  let left = MOST.effort
  return async (text) => {
    const key = `${theme} ${text}`
    if (kept.has(key) || left <= 0) return kept.get(key)
    const { drawDiagram, effortOf } = await import('./draw.ts')
    const effort = effortOf(text)
    if (effort > 1) return undefined
    left -= effort
    const drawn = await drawDiagram(text, theme, fonts)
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
  for (const [i, { type, content, w, currentW }] of cards.entries()) {
    const drawn = type === 'mermaid' && (await draw(content.text))
    if (drawn) sized[i] = { ...readings[i]!, ...sizeFor(drawn, w ?? currentW), isMeasured: true }
  }
  return sized
}
