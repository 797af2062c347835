import { Failure } from '../failure.ts'
import { tellNews } from '../mirror/news.ts'
import { findProject } from '../project.ts'
import { stopServer } from '../server/background.ts'
import { report } from '../terminal.ts'
import type { Definition } from './definition.ts'

export const stop: Definition = {
  name: 'stop',
  description: "Save the boards' files and stop the project's server, if it is running.",
  async run(options) {
    if (options.url)
      throw new Failure(
        'usage',
        "stop ends only the project's own server. Run it without --url and DRAWROOM_URL.",
      )
    const project = findProject(options)
    const stopped = await stopServer(project.data)
    await tellNews(project)
    report(options, { stopped }, stopped ? 'Stopped.' : `No server is running for ${project.root}.`)
  },
}
