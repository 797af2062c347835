/** Which comes first in a date such as 01/02/2024. */
export type DateOrder = 'day' | 'month'

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
)
const TIME = /[T ](\d\d?):(\d\d)(:\d\d(?:\.\d+)?)? ?([AP]M)?(Z|[-+]\d\d:?\d\d)?$/i

const monthOf = (name: string): number =>
  MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1
const two = (n: number | string): string => String(n).padStart(2, '0')

function partsOf(date: string, order: DateOrder): [year: string, month: number, day: string] | undefined {
  let match: RegExpExecArray | null
  if ((match = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/.exec(date))) return [match[1]!, Number(match[3]), match[4]!]
  if ((match = /^(\d{4})-(\d\d)$/.exec(date))) return [match[1]!, Number(match[2]), '1']
  if ((match = /^(\d\d?)[ -]([a-z]{3,9})\.?[ -](\d{4})$/i.exec(date)))
    return [match[3]!, monthOf(match[2]!), match[1]!]
  if ((match = /^([a-z]{3,9})\.? (?:(\d\d?),? )?(\d{4})$/i.exec(date)))
    return [match[3]!, monthOf(match[1]!), match[2] ?? '1']
  if (!(match = /^(\d\d?)([-/.])(\d\d?)\2(\d{4})$/.exec(date))) return undefined
  // No country writes the month first with points.
  const [day, month] = order === 'day' || match[2] === '.' ? [match[1]!, match[3]!] : [match[3]!, match[1]!]
  return [match[4]!, Number(month), day]
}

/**
 * A cell as an ISO date and time. It always has the time: a bare date would be read as UTC, and show as the
 * day before to a viewer in America.
 */
export function dateOf(cell: string, order: DateOrder): string | undefined {
  if (cell.length > 40) return undefined
  const parts = partsOf(cell.replace(TIME, ''), order)
  if (!parts) return undefined
  const [year, month, day] = parts
  const date = `${year}-${two(month)}-${two(day)}`
  if (new Date(date).getUTCDate() !== Number(day)) return undefined
  const [, hour = '0', minute = '00', second = ':00', half, zone = ''] = TIME.exec(cell) ?? []
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : hour
  const iso = `${date}T${two(hours)}:${minute}${second}${zone.toUpperCase()}`
  return Number.isNaN(Date.parse(iso)) ? undefined : iso
}
