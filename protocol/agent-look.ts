import { fingerprint } from './fingerprint.ts'

/** Dark enough for white names. */
const COLORS = ['#7048e8', '#0b7285', '#c2255c', '#237032', '#c2410c', '#1864ab']

/** The same on its cursor, in the panel and on its shapes. */
export const agentColorOf = (name: string): string => COLORS[parseInt(fingerprint(name), 36) % COLORS.length]!
