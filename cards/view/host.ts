import type { ComponentType } from 'react'
import type { Client } from '../../protocol/client.ts'
import type { Output } from '../../protocol/operations.ts'
import type { Kind, Setting } from '../kind.ts'
import type { CardShape, Content } from '../record.ts'

/** What a tab does for a card. */
export interface Host {
  board: string
  canEdit: boolean
  /** Whether the person may send anything to agents. */
  canDirect: boolean
  /** Whether it is selected, or fills the page. */
  isActive: boolean
  /** What runs must stop while this is false. */
  isOnScreen: boolean
  /** What the board keeps beside a card that needs comments or a capture. */
  state: Output<'getCardState'> | undefined
  /** Calls an operation once the server has the person's own edits. */
  call: Client
  /**
   * Runs what the person asked for. If it fails, they are told so under this title. While it is pending, another
   * attempt with the same title and `input` does nothing more.
   */
  attempt(failure: string, work: () => Promise<unknown>, input?: unknown): Promise<boolean>
  /** An edit by the person, which they can undo. */
  change(content: Partial<Pick<Content, 'text' | 'options'>>): void
  /** Adds what a file holds to the page. */
  importFile(file: File, kind: 'mermaid'): Promise<void>
  /** Gives the card room for content of this height, if it follows its content. */
  fitTo(height: number): void
  /** Keeps a picture of the card for the server's pictures. Missing while the one that is kept will do. */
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
