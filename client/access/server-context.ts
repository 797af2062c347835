import { createContext, use } from 'react'
import type { Config } from '../../protocol/config.ts'

/** The server's configuration, and whether this person owns it. In local mode everyone is the owner. */
export interface Server extends Config {
  isOwner: boolean
}

export const ServerContext = createContext<Server | undefined>(undefined)

export const useServer = (): Server => use(ServerContext)!

/** Whether this person can make links and tokens. */
export function useCanGrant(): boolean {
  const { mode, isOwner } = useServer()
  return mode === 'hosted' && isOwner
}
