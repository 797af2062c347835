import { EXIT } from '../failure.ts'
import { report } from '../terminal.ts'
import type { Definition } from './definition.ts'

export const doctor: Definition = {
  name: 'doctor',
  description: 'Check the server from end to end on a scratch board, and print a report as JSON.',
  async run(options) {
    const { examine } = await import('../doctor/examine.ts')
    const findings = await examine(options)
    if (!findings.ok) process.exitCode = EXIT.failed.code
    report(options, findings, JSON.stringify(findings, null, 2))
  },
}
