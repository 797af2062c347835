import worker, { Workspace as Built } from './index.js'

export * from './index.js'
export default worker

/**
 * The built Worker, with a workspace that a test can have killed while it runs a job. This state outlives the object.
 *
 * - `at` is where in a step it dies: before its nth call to R2 or a board, or else just before the step is saved.
 * - A step dies at its first try only. If its state has the text `always`, it dies at every try.
 * - `holds` is the number of the call to the method `before`, of a board or of R2, that waits for `release`.
 * - `fails` is the number of the call to that method which throws.
 */
let plan = {}
let step
let deaths = []
let held

export class Workspace extends Built {
  constructor(ctx, env) {
    const { sql } = ctx.storage
    const exec = sql.exec.bind(sql)
    const die = () => {
      const { name } = step
      step = undefined
      if (plan.always ? !name.includes(plan.always) : deaths.includes(name)) return
      deaths.push(name)
      ctx.abort('Killed by a test')
    }
    sql.exec = (query, ...bindings) => {
      if (plan.at && query.startsWith('UPDATE jobs SET tries')) {
        const { kind, state } = exec('SELECT kind, state FROM jobs WHERE id = ?', bindings.at(-1)).one()
        step = { name: `${kind} ${state}`, calls: 0 }
      }
      if (step && query.startsWith('UPDATE jobs SET state')) die()
      return exec(query, ...bindings)
    }
    const watched = (binding, wrap = (result) => result) =>
      new Proxy(binding, {
        get:
          (_, method) =>
          (...args) => {
            if (step && ++step.calls === plan.at) die()
            return wrap(binding[method](...args))
          },
      })
    const holding = (binding) =>
      new Proxy(binding, {
        get: (_, method) =>
          method === plan.before
            ? async (...args) => {
                if (plan.holds-- === 0) await (held = Promise.withResolvers()).promise
                if (plan.fails-- === 0) throw new Error('Failed by a test')
                return binding[method](...args)
              }
            : method === 'backupEndpoint'
              ? binding[method]
              : (...args) => binding[method](...args),
      })
    super(ctx, { ...env, UPLOADS: watched(holding(env.UPLOADS)), BOARDS: watched(env.BOARDS, holding) })
  }

  /** Returns the steps that died under the last plan. */
  follow(next) {
    const earlier = deaths
    ;[plan, step, deaths] = [next, undefined, []]
    return earlier
  }

  isHolding() {
    return held !== undefined
  }

  release() {
    held.resolve()
    held = undefined
  }
}
