import * as vega from 'vega'
import { compile, type TopLevelSpec } from 'vega-lite'
import { Problem } from '../../protocol/problem.ts'
import { clip } from '../../protocol/wording.ts'
import type { Drawn } from '../kind.ts'
import { meteredInterpreter } from './expressions.ts'
import type { Meter } from './meter.ts'
import { guard, type Operator } from './operators.ts'
import type { Spec } from './spec.ts'
import { textWidth } from '../text-width.ts'

export interface Picture extends Drawn {
  warnings: string[]
}

/** The parts of Vega that its typings leave out. */
const { textMetrics, View } = vega as unknown as {
  textMetrics: { width(item: { fontSize?: number; limit?: number }, text: unknown): number }
  View: new (
    runtime: vega.Runtime,
    options: vega.ViewOptions,
  ) => vega.View & { add(...args: unknown[]): Operator }
}

// A tab would measure with a canvas and the server would guess, so their charts would differ.
textMetrics.width = ({ fontSize = 11 }, text) => textWidth(String(text ?? ''), fontSize)

const refuse = (): Promise<never> => Promise.reject(new Problem('bad_input', 'a chart fetches nothing.'))
const NO_LOADER: vega.Loader = { load: refuse, sanitize: refuse, http: refuse, file: refuse }
const NO_EVENTS = { bind: 'none', timer: false, view: false, window: false, selector: false } as const

/** Turns the plain errors that Vega and Vega-Lite throw for a bad spec into `Problem`s. */
async function asSpecError<Result>(doing: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work()
  } catch (error) {
    if (error instanceof Problem) throw error
    throw new Problem(
      'bad_input',
      `the spec does not ${doing}: ${clip(error instanceof Error ? error.message : String(error), 300)}`,
    )
  }
}

/** Compiles a spec that has its data, and draws it. */
export async function runSpec(spec: Spec, config: Spec, spend: Meter): Promise<Picture> {
  const warnings: string[] = []
  const errors: unknown[] = []
  const loggerInto = (notes: string[]): vega.LoggerInterface =>
    vega.logger(
      vega.Warn,
      undefined,
      (method, _, [first]) => void (method === 'error' ? errors.push(first) : notes.push(String(first))),
    )

  const runtime = await asSpecError('compile', () => {
    const compiled = compile(spec as unknown as TopLevelSpec, { config, logger: loggerInto(warnings) }).spec
    return vega.parse({ ...compiled, config: { ...compiled.config, events: NO_EVENTS } }, undefined, {
      ast: true,
    })
  })

  class MeteredView extends View {
    override add(...args: unknown[]): Operator {
      const operator = super.add(...args)
      guard(operator, spend)
      return operator
    }
  }

  return asSpecError('run', async () => {
    const view = new MeteredView(runtime, {
      renderer: 'none',
      expr: meteredInterpreter(spend),
      loader: NO_LOADER,
      logger: loggerInto([]),
    })
    try {
      await view.runAsync()
      if (errors.length > 0) throw errors[0]
      const markup = await view.toSVG()
      const [w = 0, h = 0] = /viewBox="0 0 ([^ ]+) ([^"]+)"/.exec(markup)?.slice(1).map(Number) ?? []
      if (!(w > 0 && h > 0 && w * h < Infinity)) throw new Error('it has no size.')
      return { markup, w, h, warnings: [...new Set(warnings)] }
    } finally {
      view.finalize()
    }
  })
}
