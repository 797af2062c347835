import type { ReactNode } from 'react'
import { TldrawUiButtonLabel, TldrawUiToolbarButton } from 'tldraw'

/** A button in the toolbar of the selected card. */
export const Action = ({
  label,
  onClick,
  disabled,
}: {
  label: string
  onClick(): unknown
  disabled?: boolean
}): ReactNode => (
  <TldrawUiToolbarButton type="menu" className="card-action" disabled={disabled} onClick={onClick}>
    <TldrawUiButtonLabel>{label}</TldrawUiButtonLabel>
  </TldrawUiToolbarButton>
)
