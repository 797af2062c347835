import { createContext, use } from 'react'
import type { Role } from '../../protocol/actor.ts'
import type { Config } from '../../protocol/config.ts'

/** The server's configuration, and who this person is to it. In local mode everyone is an owner. */
export interface Server extends Config {
  /** A guest has none. */
  role?: Role
  /** In hosted mode, their id as a member. */
  member?: string
  isOwner: boolean
  /** Whether they may make and file boards, and connect agents. */
  isEditor: boolean
}

export const ServerContext = createContext<Server | undefined>(undefined)

export const useServer = (): Server => use(ServerContext)!

/** Whether this person can make links and tokens. */
export function useCanGrant(): boolean {
  const { mode, isEditor } = useServer()
  return mode === 'hosted' && isEditor
}
