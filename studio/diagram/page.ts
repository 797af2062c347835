import { parseHTML } from 'linkedom/worker'
import { colorOf } from '../../canvas/mermaid/styles.ts'
import { NeedsBrowser } from './element.ts'

/**
 * What Mermaid and its libraries import in place of a browser's globals (scripts/bundle.ts). Nothing is
 * put on `globalThis`, so no other job in the isolate can take this for a browser.
 */

export const { document } = parseHTML('<html><head></head><body></body></html>')

export const window = {
  document,
  addEventListener(): void {},
  /** Mermaid reads back only what it has set inline. */
  getComputedStyle: () => ({ getPropertyValue: (): string => '' }),
  /** A sequence's `box` asks whether its first word is a colour. */
  CSS: {
    supports: (_property: string, value: string): boolean =>
      value === 'transparent' || colorOf(value) !== undefined,
  },
}

// linkedom's own view reads and writes `globalThis`.
Object.defineProperty(document, 'defaultView', { value: window })

/** A C4 diagram starts a new row of shapes at the screen's edge. */
export const screen = { availWidth: 1920 }

export class CSSStyleSheet {
  readonly cssRules: { cssText: string }[] = []

  insertRule(cssText: string): void {
    this.cssRules.push({ cssText })
  }
}

/**
 * Timers are refused: Mermaid has one global configuration, and a drawing that never waits cannot interleave
 * with another.
 */
export function setTimeout(): never {
  throw new NeedsBrowser('It waits for something to load')
}
