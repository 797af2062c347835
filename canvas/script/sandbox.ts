/** A JavaScript engine with nothing in it but what `host` offers. QuickJS is large, so only the studio has one. */
export type Sandbox = (code: string, host: Host) => Promise<string>

export interface Guest {
  /** Calls a function that the script passed as an argument. */
  callback(id: number, args: string): string
  /** Charges the script for work done outside it, in the engine's own steps. */
  spend(steps: number): void
}

export type Host = (name: string, args: string, guest: Guest) => string
