import type { Actor } from '../../../protocol/actor.ts'
import type { Topic } from '../../../protocol/notices.ts'
import type { Proposal } from './commit/proposal.ts'

/** A change to the records that is about to be stored. */
export interface Write {
  actor: Actor
  operation: string
  proposal: Proposal
  /** Cards whose change keeps other people's words, so that it need not wait for those who type in them. */
  merged: string[]
}

/**
 * Where features plug into the core. Each list runs in the order that the features were installed.
 *
 * @example
 * core.hooks.policies.push((write) => refuseIfFollowing(write))
 */
export class Hooks {
  /** Each throws a `Problem` to refuse a write. They see the diff, so they hold for tabs, scripts and undo alike. */
  readonly policies: ((write: Write) => void)[] = []
  /** Inside a write's transaction, once its records are stored. */
  readonly onCommit: ((write: Write) => void)[] = []
  /** The drawing, its metadata or the title has changed. */
  readonly onEdit: (() => void)[] = []
  /** Tabs have been told to fetch a topic again. */
  readonly onAnnounce: ((topic: Topic) => void)[] = []
  /** One of someone's tabs has closed, or lost its connection. */
  readonly onLeave: ((actor: Actor) => void)[] = []
  /** A share link has been changed or revoked. */
  readonly onLinkChange: ((link: string, mayDirectAgents: boolean) => void)[] = []
  /** A grant has ended, or its rights have changed. The change is not answered until these are done. */
  readonly onGrantChange: ((grant: string) => Promise<unknown> | void)[] = []

  /** The board is being deleted. Only data that is outside its own tables needs this. */
  readonly onErase: (() => Promise<unknown>)[] = []
}
