import type { Core } from '../../core/core.ts'
import type { Tours } from './tours.ts'

/** A tour is a list of places on a board to present in turn. */
export interface ToursDeps extends Pick<Core, 'records' | 'outlines' | 'idempotency'> {
  tours: Tours
}
