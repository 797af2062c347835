/** The character between a number's whole part and its fraction. */
export type DecimalMark = '.' | ','

const digits = (group: string, mark: string): RegExp =>
  new RegExp(
    `^(?=.*\\d)(\\d*|[1-9]\\d{0,2}(?:[${group} '’]\\d{3})+|[1-9]\\d?(?:,\\d\\d)+,\\d{3})(?:[${mark}](\\d+))?(e[-+]?\\d+)?$`,
    'i',
  )

const DIGITS = { '.': digits(',', '.'), ',': digits('.', ',') }
const DRESSED = /^([-+]?)(?:[A-Z]{0,2}\p{Sc} ?)?([-+]?)([\d.,].*?)(?: ?[%\p{Sc}])?(-?)$/u

/** The value of a cell such as 1,234.5, 12%, $3 or (4). A percentage is the number as written. */
export function numberOf(cell: string, mark: DecimalMark): number | undefined {
  if (cell.length > 40) return undefined
  const plain = cell.normalize('NFKC').replace(/[−–]/g, '-')
  const inBrackets = /^\((.*)\)$/.exec(plain)?.[1]
  const [, before, after, body = '', behind] = DRESSED.exec(inBrackets ?? plain) ?? []
  const signs = [before, after, behind, inBrackets && '-'].filter(Boolean)
  const [, whole, fraction = '0', exponent = ''] = DIGITS[mark].exec(body) ?? []
  if (whole === undefined || signs.length > 1 || (mark === ',' && whole.includes(','))) return undefined
  const value = Number(`${signs[0] ?? ''}${whole.replace(/\D/g, '')}.${fraction}${exponent}`)
  return Number.isFinite(value) ? value : undefined
}

export const isNumber = (cell: string): boolean => (numberOf(cell, '.') ?? numberOf(cell, ',')) !== undefined
