/** The last line of a list that has another page. */
export const more = (cursor: string | undefined): string[] =>
  cursor ? [`More with cursor "${cursor}".`] : []
