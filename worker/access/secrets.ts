import { sha256 } from 'hono/utils/crypto'
import type { Env } from '../env.ts'

/** So that a token is known for one by people, by secret scanners, and from an OAuth access token. */
export const TOKEN_PREFIX = 'drawroom_'

export const randomSecret = (): string => crypto.getRandomValues(new Uint8Array(32)).toHex()

/** Secrets are long and random, so a plain hash is enough to store. */
export const hashOf = async (secret: string): Promise<string> => (await sha256(secret))!

/** What can be worked out again only from OWNER_SECRET and all of `parts`. */
export const keyedHashOf = ({ OWNER_SECRET }: Env, ...parts: string[]): Promise<string> =>
  hashOf(JSON.stringify([OWNER_SECRET, ...parts]))
