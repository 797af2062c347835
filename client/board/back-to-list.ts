/** Goes back to the list of boards that the person came from, with its folder and scroll position, or else to `home`. */
export function backToList(home: string): void {
  const open = (): void => location.assign(home)
  const list = window.navigation
    ?.entries()
    .slice(0, navigation.currentEntry?.index)
    .findLast(({ url }) => url && new URL(url).pathname === home)
  if (!list) return open()
  // A second click aborts the first one's traversal, and a sandboxed frame may make none.
  navigation.traverseTo(list.key).committed?.catch((error: Error) => error.name === 'AbortError' || open())
}
