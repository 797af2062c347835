import type { ReactNode } from 'react'
import {
  TldrawUiDialogBody,
  TldrawUiDialogCloseButton,
  TldrawUiDialogHeader,
  TldrawUiDialogTitle,
} from 'tldraw'

type Props = { title: string; className?: string; children: ReactNode }

export const Dialog = ({ title, className = 'dialog-body', children }: Props): ReactNode => (
  <>
    <TldrawUiDialogHeader>
      <TldrawUiDialogTitle>{title}</TldrawUiDialogTitle>
      <TldrawUiDialogCloseButton />
    </TldrawUiDialogHeader>
    <TldrawUiDialogBody className={className}>{children}</TldrawUiDialogBody>
  </>
)
