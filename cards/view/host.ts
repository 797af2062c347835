import type { ComponentType } from 'react'
import type { VecLike } from 'tldraw'
import type { Client } from '../../protocol/client.ts'
import type { Output } from '../../protocol/operations.ts'
import type { CardLine } from '../commented-lines.ts'
import type { Kind, Setting } from '../kind.ts'
import type { CardShape, Content } from '../record.ts'

/** The services that a tab offers to a card's view. */
export interface Host {
  board: string
  canEdit: boolean
  /** Whether the person may send anything to agents. */
  canDirect: boolean
  /** Whether it is selected, or fills the page. */
  isActive: boolean
  /** Anything that runs, such as a frame, must stop while this is false. */
  isOnScreen: boolean
  /** Server-side state, for kinds that have comments, permissions or a screenshot. */
  state: Output<'getCardState'> | undefined
  /** Calls an operation once the server has the person's own edits. */
  call: Client
  /**
   * Runs an action, and shows a notice titled `failure` if it fails. While it is pending, another attempt
   * with the same title and `input` is not run again.
   */
  attempt(failure: string, work: () => Promise<unknown>, input?: unknown): Promise<boolean>
  /** An edit by the person, which they can undo. */
  change(content: Partial<Pick<Content, 'text' | 'options'>>): void
  /** Adds what a file holds to the page, or revises the `diagram` of that name. */
  importFile(file: File, kind: 'mermaid' | 'diagram', diagram?: string): Promise<void>
  /** Opens the box for a comment on a line. Undefined if the person may not comment. `near` is a point of the screen. */
  startThread?(line: CardLine, near: VecLike): void
  openThread(id: string, near: VecLike): void
  /** Gives the card room for content of this height, if it follows its content. */
  fitTo(height: number): void
  /** Uploads a screenshot of the card, for the server's pictures. Undefined while the stored one is current. */
  capture?(picture: Blob): Promise<void>
}

export interface ViewProps {
  shape: CardShape
  kind: Kind
  /** With the whole of its text. */
  content: Content
  setting: Setting
  host: Host
}

/** What `cards/TYPE/view.tsx` exports. A kind with no such file is shown as its blocks. */
export interface Views {
  View?: ComponentType<ViewProps>
  /** Its own buttons, in the toolbar of the selected card. */
  Actions?: ComponentType<ViewProps>
}
