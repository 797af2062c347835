import type { DomUtils } from 'htmlparser2'

export type XmlElement = ReturnType<typeof DomUtils.findAll>[number]
export type XmlNode = XmlElement['children'][number]

/** Without its namespace. */
export const nameOf = ({ name }: XmlElement): string => name.replace(/.*:/, '')

export const escaped = (text: string): string => text.replace(/[<>&"]/g, (mark) => `&#${mark.charCodeAt(0)};`)

export const attributesOf = (values: Record<string, string | number | undefined>): string =>
  Object.entries(values)
    .flatMap(([name, value]) => (value === undefined ? [] : `${name}="${escaped(String(value))}"`))
    .join(' ')
