export const idsOf = <Item extends { id: string }>(items: readonly Item[]): Item['id'][] =>
  items.map(({ id }) => id)

export const namesOf = (items: readonly { name: string }[]): string[] => items.map(({ name }) => name)
