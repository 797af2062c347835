const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto' })

/** `5 minutes ago`, `yesterday`, and after a week the date. */
export function ago(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000)
  const hours = Math.floor(minutes / 60)
  const days = Math.floor(hours / 24)
  if (minutes < 1) return 'just now'
  if (hours < 1) return relative.format(-minutes, 'minute')
  if (days < 1) return relative.format(-hours, 'hour')
  return days < 7
    ? relative.format(-days, 'day')
    : new Date(time).toLocaleDateString('en', { dateStyle: 'medium' })
}
