import type { Core } from '../../core/core.ts'
import type { SteeringDeps } from '../steering/deps.ts'
import type { ContextDeps } from './deps.ts'
import { Pins } from './pins.ts'
import { Pointers } from './pointers.ts'

export function installContext(
  { sql, hooks, announce, watchers }: Core,
  steering: SteeringDeps,
): ContextDeps {
  hooks.onAnnounce.push((topic) => topic === 'pins' && watchers.nudge())
  return { ...steering, pins: new Pins(sql, announce), pointers: new Pointers(sql, announce) }
}
