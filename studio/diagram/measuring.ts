import { boundsOf, runsIn } from './bounds.ts'
import { Cascade, sheetsOf, TYPE_PROPERTIES } from './cascade.ts'
import { NeedsBrowser, type PageElement } from './element.ts'
import { document } from './page.ts'

/** Limits on counts, since a Worker's clock stands still while it runs and so cannot limit time. */
const MOST = { elements: 6000, measurements: 4000 }

const PLAIN = new Cascade('', TYPE_PROPERTIES)

type Create = (namespace: string, name: string) => PageElement
const page = document as unknown as { createElementNS: Create; body: PageElement }
const create = page.createElementNS.bind(page)

/**
 * Runs `draw` on the fake page, with SVG elements that can be measured. `checkFonts` is called before each
 * result, because Mermaid caches sizes and must not cache one taken without its font.
 */
export async function measuring<T>(
  checkFonts: () => void,
  draw: (body: PageElement) => Promise<T>,
): Promise<T> {
  const left = { ...MOST }
  const cascades = new Map<PageElement | null, Cascade>([[null, PLAIN]])
  const spend = (what: keyof typeof MOST): void => {
    if (left[what]-- <= 0) throw new NeedsBrowser(`It takes too many ${what}`)
  }
  function measured<Value>(element: PageElement, measure: (cascade: Cascade) => Value): Value {
    spend('measurements')
    let root = element.closest('svg')
    while (root?.parentElement?.closest('svg')) root = root.parentElement.closest('svg')
    if (!cascades.has(root)) cascades.set(root, new Cascade(sheetsOf(root!), TYPE_PROPERTIES))
    const value = measure(cascades.get(root)!)
    checkFonts()
    return value
  }
  function box(element: PageElement, space: 'own' | 'parent'): object {
    const { x, y, w, h } = measured(element, (cascade) => boundsOf(element, cascade, space))
    // Mermaid tells the two kinds of box apart by whether they have sides.
    const sides = space === 'parent' && { left: x, top: y, right: x + w, bottom: y + h }
    return { x, y, width: w, height: h, ...sides }
  }
  page.createElementNS = (namespace, name) => {
    spend('elements')
    const element = create(namespace, name)
    if (!namespace.endsWith('/svg'))
      return Object.assign(element, {
        getBoundingClientRect(): never {
          throw new NeedsBrowser('It measures HTML')
        },
      })
    return Object.assign(element, {
      getBBox: () => box(element, 'own'),
      getBoundingClientRect: () => box(element, 'parent'),
      getComputedTextLength: () =>
        measured(element, (cascade) => runsIn(element, cascade).reduce((sum, { w }) => sum + w, 0)),
    })
  }
  try {
    return await draw(page.body)
  } finally {
    page.createElementNS = create
    page.body.replaceChildren()
  }
}
