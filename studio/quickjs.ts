import release from '@jitl/quickjs-wasmfile-release-sync'
import prelude from 'generated/prelude.txt'
import wasm from 'generated/quickjs.wasm'
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
} from 'quickjs-emscripten-core'
import type { Guest, Host, Sandbox } from '../canvas/script/sandbox.ts'
import { LIMITS, megabytes } from '../protocol/limits.ts'
import { Problem } from '../protocol/problem.ts'
import { clip } from '../protocol/wording.ts'

const WASM_PAGE = 65_536
/** What the module was built to start with. */
const FIRST_PAGES = 256
const STACK_BYTES = 200_000
const FILE = 'script'

const failure = (detail: string): Problem => new Problem('script_failed', `${detail} Nothing was changed.`)

/**
 * Runs a script in a QuickJS of its own, which is thrown away whole, so nothing in it is disposed.
 * Its memory cannot grow past the limit, and it traps when its fuel runs out (scripts/meter-wasm.ts).
 */
export const quickjs: Sandbox = async (code, host) => {
  const wasmMemory = new WebAssembly.Memory({ initial: FIRST_PAGES, maximum: LIMITS.scriptBytes / WASM_PAGE })
  let fuel!: { value: number }
  const instantiateWasm = (
    imports: WebAssembly.Imports,
    done: (instance: WebAssembly.Instance) => void,
  ): WebAssembly.Exports => {
    const instance = new WebAssembly.Instance(wasm, imports)
    fuel = instance.exports.fuel as unknown as typeof fuel
    done(instance)
    return instance.exports
  }
  const vm = (
    await newQuickJSWASMModuleFromVariant(
      newVariant(release, { wasmMemory, emscriptenModule: { instantiateWasm } }),
    )
  ).newContext()
  vm.runtime.setMaxStackSize(STACK_BYTES)
  const isFull = (): boolean => wasmMemory.buffer.byteLength > 0.8 * LIMITS.scriptBytes
  const outOfMemory = (): Problem =>
    failure(`The script used more than ${megabytes(LIMITS.scriptBytes)} of memory.`)
  try {
    connect(vm, host, fuel)
    fuel.value = LIMITS.scriptSteps
    return evaluate(vm, code, (error) =>
      isFull() && /out of memory|^null$|^$/.test(describe(error, code))
        ? outOfMemory()
        : failure(describe(error, code)),
    )
  } catch (error) {
    if (fuel.value < 0)
      throw failure(
        'The script ran too long. Is a loop endless? Pass many shapes to one call, as in createShapes.',
      )
    if (error instanceof Problem) throw error
    if (isFull()) throw outOfMemory()
    if (error instanceof RangeError) throw failure('The script recursed too deep.')
    throw error
  }
}

function connect(vm: QuickJSContext, host: Host, fuel: { value: number }): void {
  const guest: Guest = {
    callback: (id, args) =>
      vm.getString(
        vm.unwrapResult(
          vm.callFunction(
            vm.getProp(vm.global, 'hostCallback'),
            vm.undefined,
            vm.newNumber(id),
            vm.newString(args),
          ),
        ),
      ),
    spend(steps) {
      fuel.value = Math.max(-1, fuel.value - Math.ceil(steps))
      if (fuel.value < 0) throw new RangeError('Out of steps')
    },
  }
  const call = vm.newFunction('host', (name, args) => {
    try {
      return vm.newString(host(vm.getString(name), vm.getString(args), guest))
    } catch (error) {
      // Out of fuel: return without touching the engine, which traps as soon as it resumes.
      if (fuel.value < 0) return undefined
      throw error
    }
  })
  vm.setProp(vm.global, 'host', call)
  vm.unwrapResult(vm.evalCode(prelude, 'prelude'))
}

function evaluate(vm: QuickJSContext, code: string, refusalOf: (error: unknown) => Problem): string {
  const thrown = (error: QuickJSHandle): never => {
    throw refusalOf(vm.dump(error))
  }
  // On the script's own first line, so that lines keep their numbers.
  const run = vm.evalCode(`(async () => { ${code}\n})().then(hostResult)`, FILE)
  if (run.error) return thrown(run.error)
  vm.runtime.executePendingJobs()
  const state = vm.getPromiseState(run.value)
  if (state.type === 'pending')
    throw failure('The script waits for something that never comes. There are no timers and no network.')
  if (state.type === 'rejected') return thrown(state.error)
  const result = vm.getString(state.value)
  if (result.length > LIMITS.scriptResult)
    throw failure(
      `The result is ${result.length} characters of JSON; the limit is ${LIMITS.scriptResult}. Return less.`,
    )
  return result
}

function describe(error: unknown, code: string): string {
  const { name, message, stack = '' } = (error ?? {}) as { name?: string; message?: string; stack?: string }
  if (message === undefined)
    return clip(typeof error === 'string' ? error : (JSON.stringify(error) ?? ''), 600)
  const line = new RegExp(`\\b${FILE}:(\\d+)`).exec(String(stack))?.[1]
  return `${name}${line ? ` on line ${Math.min(Number(line), code.split('\n').length)}` : ''}: ${clip(String(message), 600).replace(/(?<![.?])$/, '.')}`
}
