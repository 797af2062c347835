import { z } from 'zod'
import { contract } from '../contract.ts'
import { LIMITS } from '../limits.ts'
import { boardTitle } from './boards.ts'
import { shapeLinks } from './common.ts'
import { shapeRef } from './draw.ts'
import { remark } from './library.ts'

/** The tour that every board has: its frames in reading order, or a whole page that has none. */
export const FRAMES = 'Frames'

const TOURS = '/api/boards/{board}/tours'
const PRESENTATION = '/api/boards/{board}/presentation'

const stop = z.object({
  shapes: shapeLinks,
  text: z.string().optional(),
  page: z.string().describe("The page's id"),
  area: z.object({ x: z.number(), y: z.number(), w: z.number(), h: z.number() }),
})
const tour = z.object({ name: z.string(), stops: z.array(stop) })
const presenting = z.object({ by: z.string(), tour: z.string(), stop: z.number() })

export type Tour = z.infer<typeof tour>

export const tourContracts = {
  setTour: contract({
    role: 'editor',
    description: 'Save a tour of a board, for people to present. The same name again replaces it.',
    route: `PUT ${TOURS}/{name}`,
    serial: true,
    refusedIf: 'fenced',
    input: z.strictObject({
      name: boardTitle,
      stops: z
        .array(
          z.strictObject({
            shapes: z.array(shapeRef).min(1).max(LIMITS.linkedShapes).describe('What is in view'),
            text: remark.optional().describe('A caption'),
          }),
        )
        .min(1)
        .max(LIMITS.tourStops),
    }),
    output: tour,
    example: { name: 'Intro', stops: [{ shapes: ['web'], text: 'It starts here' }] },
  }),

  listTours: contract({
    role: 'viewer',
    description: `List a board's tours, with the area of each stop as it is now. The last is "${FRAMES}", in reading order.`,
    route: `GET ${TOURS}`,
    serial: true,
    passive: true,
    output: z.object({ tours: z.array(tour) }),
  }),

  present: contract({
    role: 'editor',
    description: 'Show whoever follows you a stop of a tour. With no tour, end your presentation.',
    route: `PUT ${PRESENTATION}`,
    refusedIf: 'fenced',
    input: z.strictObject({
      tour: boardTitle.optional(),
      stop: z.int().min(0).max(LIMITS.tourStops).optional().describe('From 0'),
    }),
    output: z.object({ presenting: presenting.optional() }),
    example: { tour: 'Intro', stop: 0 },
  }),

  getPresentation: contract({
    role: 'viewer',
    description: 'Say who is presenting, and which stop.',
    route: `GET ${PRESENTATION}`,
    passive: true,
    output: z.object({ presenting: presenting.optional() }),
  }),

  removeTour: contract({
    role: 'editor',
    description: 'Remove a tour.',
    route: `DELETE ${TOURS}/{name}`,
    refusedIf: 'fenced',
    input: z.strictObject({ name: boardTitle }),
    output: z.object({ removed: z.string() }),
    example: { name: 'Intro' },
  }),
}
