import type { ReactNode } from 'react'
import { TldrawUiButtonLabel, TldrawUiToolbarButton } from 'tldraw'

interface Props {
  label: string
  onClick(): unknown
  disabled?: boolean
}

/** A button in the toolbar of the selected card. */
export const Action = ({ label, onClick, disabled }: Props): ReactNode => (
  <TldrawUiToolbarButton type="menu" className="card-action" disabled={disabled} onClick={onClick}>
    <TldrawUiButtonLabel>{label}</TldrawUiButtonLabel>
  </TldrawUiToolbarButton>
)
