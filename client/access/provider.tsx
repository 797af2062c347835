import type { ReactNode } from 'react'
import { OIDC_PATH, OIDC_REFUSALS, type OidcRefusal } from '../../protocol/session.ts'

/** Leads to the company's sign-in, and from there back to this page. */
export const providerLinkOf = (query: Record<string, string> = {}): string =>
  `${OIDC_PATH}?${new URLSearchParams({ next: location.pathname + location.search, ...query })}`

/** Why the company's sign-in has just failed, if it has. */
export function ProviderRefusal(): ReactNode {
  const key = new URLSearchParams(location.search).get('refused') ?? ''
  return Object.hasOwn(OIDC_REFUSALS, key) && <p role="alert">{OIDC_REFUSALS[key as OidcRefusal]}</p>
}
