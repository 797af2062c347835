/** As much of linkedom's nodes as is used here. A Worker has no DOM types. */
export interface PageNode {
  nodeType: number
  textContent: string
}

export interface PageElement extends PageNode {
  localName: string
  parentElement: PageElement | null
  childNodes: PageNode[]
  children: PageElement[]
  attributes: Iterable<{ name: string; value: string }>
  getAttributeNames(): string[]
  getAttribute(name: string): string | null
  matches(selector: string): boolean
  closest(selector: string): PageElement | null
  querySelector(selector: string): PageElement | null
  querySelectorAll(selector: string): PageElement[]
  replaceChildren(): void
}

export const isElement = (node: PageNode): node is PageElement => node.nodeType === 1

export const numbersIn = (text: string | null): number[] =>
  text?.match(/[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/gi)?.map(Number) ?? []

/** Thrown to abandon a diagram that would be wrong or slow without a browser. */
export class NeedsBrowser extends Error {}
