/**
 * The server's address among wrangler's targets, such as `https://drawroom.me.workers.dev`, `draw.example.com (custom domain)`
 * or `example.com/* (zone name: example.com)`. A domain of one's own comes first. A route with a wildcard host has no one address.
 */
export function addressAmong(targets: string[]): string | undefined {
  const addresses = targets.flatMap((target) => {
    const [, scheme = 'https://', host] =
      /^(https?:\/\/)?([\w-]+(?:\.[\w-]+)+(?::\d+)?)(?:\/\*)?(?: \(|$)/.exec(target) ?? []
    return host && !target.includes('production: disabled') ? [scheme + host] : []
  })
  return addresses.find((address) => !address.endsWith('.workers.dev')) ?? addresses[0]
}
