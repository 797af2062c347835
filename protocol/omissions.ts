/** Something that the board shows and a picture of it does not. */
export interface Omission {
  what: string
  /** The ids of the first few shapes that it concerns. */
  shapes: string[]
  /** How many others it concerns, if any. */
  more?: number
}

/** The header of a picture's response that lists its omissions as JSON, if it has any. */
export const OMISSIONS_HEADER = 'Drawroom-Not-Drawn'

/** A header holds only ASCII. */
export const headerOf = (omissions: Omission[]): string =>
  JSON.stringify(omissions).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )

export const linesOfOmissions = (omissions: Omission[] = []): string[] =>
  omissions.map(
    ({ what, shapes, more }) =>
      `Not drawn in ${shapes.join(', ')}${more ? `, and ${more} more` : ''}: ${what}.`,
  )
