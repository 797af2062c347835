import { sha256 } from 'hono/utils/crypto'
import type { Env } from '../env.ts'

/** Lets people and secret scanners recognise a token, and tells it from an OAuth access token. */
export const TOKEN_PREFIX = 'drawroom_'

export const randomSecret = (): string => crypto.getRandomValues(new Uint8Array(32)).toHex()

/** Secrets are long and random, so a plain hash is enough to store. */
export const hashOf = async (secret: string): Promise<string> => (await sha256(secret))!

/** A hash that can be made again only with OWNER_SECRET and all of `parts`. */
export const keyedHashOf = ({ OWNER_SECRET }: Env, ...parts: string[]): Promise<string> =>
  hashOf(JSON.stringify([OWNER_SECRET, ...parts]))
