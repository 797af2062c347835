import { LIMITS } from '../../../../protocol/limits.ts'
import type { ShapeLink } from '../../../../protocol/operations/common.ts'
import type { Pointer } from '../../../../protocol/operations/context.ts'
import { Store } from '../../core/store.ts'

const LIFE = LIMITS.pointSeconds * 1000

/** What each caller last pointed at. A pointer's age is worked out when it is read, so it needs no timer. */
export class Pointers extends Store {
  set(name: string, shapes: ShapeLink[], text: string | undefined): void {
    const now = Date.now()
    this.sql.exec('DELETE FROM pointers WHERE at <= ?', now - LIFE)
    this.sql.replace('pointers', { name, shapes: JSON.stringify(shapes), text, at: now })
    this.announce('pointers')
  }

  showing(): Pointer[] {
    const now = Date.now()
    const rows = this.sql.exec<{ name: string; shapes: string; text: string | null; at: number }>(
      'SELECT * FROM pointers WHERE at > ? ORDER BY at',
      now - LIFE,
    )
    return Array.from(rows, ({ name, shapes, text, at }) => ({
      by: name,
      shapes: JSON.parse(shapes) as ShapeLink[],
      text: text ?? undefined,
      at: new Date(at).toISOString(),
      seconds: Math.ceil((at + LIFE - now) / 1000),
    }))
  }
}
