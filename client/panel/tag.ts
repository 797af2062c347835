/** The colour of a tag for what has failed. */
export const FAILED = '#c92a2a'

export interface Tag {
  record: string
  kind: 'area' | 'author' | 'fence' | 'flow' | 'pin' | 'task'
  text: string
  /** Why it failed. It goes under the text. */
  detail?: string
  /** A background colour, dark enough for white text. */
  color?: string
}
