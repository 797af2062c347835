import type { Core } from '../../core/core.ts'
import type { ToursDeps } from './deps.ts'
import { Tours } from './tours.ts'

export const installTours = (core: Core): ToursDeps => ({
  ...core,
  tours: new Tours(core.sql, core.announce),
})
