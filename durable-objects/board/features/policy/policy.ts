import type { Actor } from '../../../../protocol/actor.ts'
import { fingerprint } from '../../../../protocol/fingerprint.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import { quote } from '../../../../protocol/wording.ts'
import { isDiskFull } from '../../../disk.ts'
import { Store } from '../../core/store.ts'

/** A board's standing text for agents, and which of them have been given it. */
export class Policy extends Store {
  get text(): string {
    return this.sql.value<string>('SELECT policy FROM about')
  }

  set text(text: string) {
    if (this.sql.writes('UPDATE about SET policy = ?1 WHERE policy != ?1', text)) this.announce('metadata')
  }

  /** The line that `scene` adds, if this agent has not had the policy as it is now. */
  newsFor({ kind, name }: Actor): string {
    if (kind !== 'agent') return ''
    const { text } = this
    const [read = null] = this.sql.values<string | null>(
      'SELECT policy_read FROM agents WHERE name = ?',
      name,
    )
    if (read === printOf(text)) return ''
    return text
      ? `This board's policy, for all your work on it: ${quote(text, LIMITS.policyLength)}`
      : 'This board no longer has a policy.'
  }

  noteRead({ name }: Actor): void {
    if (!isDiskFull())
      this.sql.exec('UPDATE agents SET policy_read = ? WHERE name = ?', printOf(this.text), name)
  }
}

const printOf = (text: string): string | null => (text ? fingerprint(text) : null)
