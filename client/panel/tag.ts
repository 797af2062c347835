/** A few words on a shape. */
export interface Tag {
  record: string
  kind: 'area' | 'author' | 'fence' | 'flow' | 'pin' | 'task'
  text: string
  /** One that white text can stand on. */
  color?: string
}
