export const idsOf = <Item extends { id: string }>(items: readonly Item[]): Item['id'][] =>
  items.map(({ id }) => id)

export const namesOf = (items: readonly { name: string }[]): string[] => items.map(({ name }) => name)

export const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0)

/** The lowest first, with ties in their order. `valueOf` is called once for each item. */
export const sortedBy = <Item>(items: Item[], valueOf: (item: Item) => number): Item[] =>
  items
    .map((item) => ({ item, value: valueOf(item) }))
    .sort((a, b) => a.value - b.value)
    .map(({ item }) => item)

/** Like `Map.groupBy`, with the largest group first. */
export const largestGroups = <Item, Key>(items: Item[], keyOf: (item: Item) => Key): [Key, Item[]][] =>
  sortedBy([...Map.groupBy(items, keyOf)], ([, group]) => -group.length)
