export const urlParam = (name: string): string | null => new URLSearchParams(location.search).get(name)

/** The address with one parameter changed, or removed if `value` is empty. The others stay, since an iframe needs `?embed`. */
export function urlWith(name: string, value: string | null): URL {
  const url = new URL(location.href)
  if (value) url.searchParams.set(name, value)
  else url.searchParams.delete(name)
  return url
}
