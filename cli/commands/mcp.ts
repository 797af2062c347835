import { Failure } from '../failure.ts'
import { findProject, isShared } from '../project.ts'
import type { Definition } from './definition.ts'

export const mcp: Definition = {
  name: 'mcp',
  description: "Serve MCP on standard input and output, for an agent's app to run.",
  async run(options) {
    const { root } = findProject(options)
    // Some apps start every project's servers in a shared folder, such as the home folder.
    if (isShared(root) && !options.url && !options.project && !options.data)
      throw new Failure(
        'usage',
        `${root} is not a project's folder. Add --project and the folder's path to this command in the app's MCP settings.`,
      )
    const { bridge } = await import('../mcp/bridge.ts')
    await bridge(options)
  },
}
