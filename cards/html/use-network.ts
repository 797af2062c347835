import { useState } from 'react'
import { useValue } from 'tldraw'
import { allowedPages } from '../view/allowed-list.ts'

const MOST_SITES = 50

export const useHasNetwork = (version: string | undefined): boolean =>
  useValue('has network', () => version !== undefined && allowedPages.has(version), [version])

/** The sites that a page tried to reach and was blocked from. Lists only those that permission would unblock. */
export function useBlockedSites(version: string | undefined): {
  sites: string[]
  note(address: unknown): void
} {
  const [blocked, setBlocked] = useState<{ version?: string; sites: string[] }>({ sites: [] })
  return {
    sites: blocked.version === version ? blocked.sites : [],
    note(address) {
      const url = URL.parse(String(address))
      if (!url || !['https:', 'wss:'].includes(url.protocol)) return
      setBlocked((earlier) => {
        const sites = earlier.version === version ? earlier.sites : []
        return sites.includes(url.host) || sites.length >= MOST_SITES
          ? earlier
          : { version, sites: [...sites, url.host] }
      })
    },
  }
}
