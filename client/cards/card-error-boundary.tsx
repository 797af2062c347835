import { Component, type ReactNode } from 'react'
import { CardError } from './card-parts.tsx'

interface Props {
  /** The view's inputs. A change to any of them clears the error. */
  resetKeys: unknown[]
  children: ReactNode
}

interface State {
  resetKeys: unknown[]
  error?: unknown
}

/** An error boundary for a card's view, which retries when the view's inputs change. */
export class CardErrorBoundary extends Component<Props, State> {
  override state: State = { resetKeys: this.props.resetKeys }

  static getDerivedStateFromError(error: unknown): Partial<State> {
    return { error: error ?? 'fault' }
  }

  static getDerivedStateFromProps({ resetKeys }: Props, state: State): State | null {
    return resetKeys.some((cause, i) => cause !== state.resetKeys[i]) ? { resetKeys, error: undefined } : null
  }

  override render(): ReactNode {
    return this.state.error ? <CardError error={this.state.error} /> : this.props.children
  }
}
