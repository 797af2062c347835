export const urlParam = (name: string): string | null => new URLSearchParams(location.search).get(name)

/** Changes one parameter of the address, or removes it if `value` is empty. The others stay, since an iframe needs `?embed`. */
export function setUrlParam(name: string, value: string | null): void {
  const url = new URL(location.href)
  if (value) url.searchParams.set(name, value)
  else url.searchParams.delete(name)
  history.replaceState(history.state, '', url)
}
