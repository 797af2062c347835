import { z } from 'zod'
import { accessContracts } from './operations/access.ts'

/** What the consent page shows of an app that asks for access. The app chose its own name. */
export interface ConsentRequest {
  name: string
  /** The site that has its client ID metadata document, if it has one. */
  publisher?: string
  /** Where the access will be sent. */
  redirectHost: string
  redirectIsLoopback: boolean
}

/** The member's answer. With no `allow` it is a refusal. */
export const consentAnswer = z.strictObject({ allow: accessContracts.createToken.input.optional() })

export type ConsentAnswer = z.infer<typeof consentAnswer>

/** It takes the query that the app sent to /authorize. */
export const CONSENT_PATH = '/api/consent'
