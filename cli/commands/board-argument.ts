import { Argument } from 'commander'

export const boardArgument = (): Argument => new Argument('[board]', 'The same as --board')
