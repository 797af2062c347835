import { clipToTokens, estimateTokens } from '../../../canvas/scene/tokens.ts'

/** As many of the paragraphs as fit, in order. If some do not, it ends by saying so and what to do. */
export function withinBudget(paragraphs: Iterable<string>, budget: number, fix: string): string {
  const cut = `… More is left out. ${fix}`
  const kept: string[] = []
  let left = budget - estimateTokens(`\n${cut}`)
  for (const paragraph of paragraphs) {
    const cost = estimateTokens(`${paragraph}\n`)
    if (cost > left)
      return [...(kept.length > 0 ? kept : [clipToTokens(paragraph, Math.max(0, left))]), cut].join('\n')
    kept.push(paragraph)
    left -= cost
  }
  return kept.join('\n')
}
