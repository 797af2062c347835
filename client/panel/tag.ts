export interface Tag {
  record: string
  kind: 'area' | 'author' | 'fence' | 'flow' | 'pin' | 'task'
  text: string
  /** A background colour, dark enough for white text. */
  color?: string
}
