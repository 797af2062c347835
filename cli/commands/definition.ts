import type { Argument, Option } from 'commander'
import type { Options } from '../options.ts'

/** A command. Its arguments reach `run` by name, among the options. */
export interface Definition<Own = object> {
  name: string
  description: string
  arguments?: Argument[]
  options?: Option[]
  run(options: Options & Own): Promise<void>
}
