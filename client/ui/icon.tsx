import type { ReactNode } from 'react'
import { TldrawUiIcon, type TLUiIconType } from 'tldraw'

/** An icon beside words, or in a labelled control, so a screen reader skips it. */
export const Icon = ({ name }: { name: TLUiIconType | 'agent' }): ReactNode => (
  <TldrawUiIcon icon={name} label="" aria-hidden small />
)
