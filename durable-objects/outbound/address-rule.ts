import ipaddr from 'ipaddr.js'

/** Names that resolve only on a private network, and names with no dot, which a search domain completes. */
const PRIVATE_NAME = /^[^.]*$|\.(localhost|local|localdomain|internal|intranet|lan|home|corp|private|arpa)$/

function isPublic(hostname: string): boolean {
  const bare = hostname.replace(/^\[|]$|\.+$/g, '')
  if (!ipaddr.isValid(bare)) return !PRIVATE_NAME.test(bare)
  const address = ipaddr.parse(bare)
  // Only 2000::/3 is global, and the rest has several ways to embed an IPv4 address.
  return (
    address.range() === 'unicast' &&
    (address.kind() === 'ipv4' || address.match(ipaddr.parseCIDR('2000::/3')))
  )
}

/** The origins that the server's settings let it call, whatever their addresses. */
export const exemptOriginsOf = (settings: { OUTBOUND_ALLOW?: string; MODEL_BASE_URL?: string }): string[] =>
  [...(settings.OUTBOUND_ALLOW ?? '').split(/[\s,]+/), settings.MODEL_BASE_URL ?? ''].flatMap(
    (url) => URL.parse(url)?.origin ?? [],
  )

/**
 * Why the server may not call a URL, or undefined if it may. A Worker cannot see what a name resolves to, so
 * HTTPS is required: a private service that a public name points at has no certificate for that name.
 */
export function objectionTo(given: string, exempt: string[]): string | undefined {
  const url = URL.parse(given)
  if (!url || !/^https?:$/.test(url.protocol)) return 'it is not an http(s) URL'
  if (url.username || url.password) return 'it has a user name or a password in it'
  if (exempt.includes(url.origin)) return undefined
  const fix = `The server's owner can add ${url.origin} to OUTBOUND_ALLOW`
  if (!isPublic(url.hostname)) return `its address is private. ${fix}`
  return url.protocol === 'https:' ? undefined : `it is not HTTPS. ${fix}`
}
