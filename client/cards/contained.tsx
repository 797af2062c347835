import { Component, type ReactNode } from 'react'
import { CardFault } from './card-on-canvas.tsx'

interface Props {
  /** What the view is made from. */
  causes: unknown[]
  children: ReactNode
}

interface State {
  causes: unknown[]
  error?: unknown
}

/** Keeps a view's fault inside its card, and tries again when there is something else to show. */
export class Contained extends Component<Props, State> {
  override state: State = { causes: this.props.causes }

  static getDerivedStateFromError(error: unknown): Partial<State> {
    return { error: error ?? 'fault' }
  }

  static getDerivedStateFromProps({ causes }: Props, state: State): State | null {
    return causes.some((cause, i) => cause !== state.causes[i]) ? { causes, error: undefined } : null
  }

  override render(): ReactNode {
    return this.state.error ? <CardFault error={this.state.error} /> : this.props.children
  }
}
