import mermaid from 'mermaid'
import { Problem } from '../../protocol/problem.ts'
import { clip } from '../../protocol/wording.ts'
import { drawnText, faultIn, type MermaidSource, namesNoKind } from './source.ts'

interface Nodes {
  getVertices(): Map<string, { img?: string }>
}

interface Participants {
  getActors(): Map<string, { properties?: { icon?: unknown } }>
}

const refusal = (detail: string): Problem => new Problem('bad_mermaid', detail)

/** Refuses a diagram that Mermaid cannot parse, or that would make every tab that shows it fetch a URL. */
export async function check(text: string, source: MermaidSource): Promise<void> {
  await mermaid.parse(source.body).catch((error: Error) => {
    throw refusal(error.name === 'UnknownDiagramError' ? namesNoKind(source) : faultIn(source, error))
  })
  if (/^(swimlane|flowchart|graph)/.test(source.start)) {
    const db = (await mermaid.mermaidAPI.getDiagramFromText(source.body)).db as Nodes
    if ([...db.getVertices().values()].some(({ img }) => img))
      throw refusal('a node has an "img", and a diagram loads no images.')
  }
  if (source.start.startsWith('sequenceDiagram')) {
    const db = (await mermaid.mermaidAPI.getDiagramFromText(source.body)).db as Participants
    // An icon that starts with @ is one of Mermaid's own, and any other is an address.
    if ([...db.getActors().values()].some(({ properties }) => !/^(@|$)/.test(String(properties?.icon ?? ''))))
      throw refusal('a participant has an "icon" that is an address, and a diagram loads no images.')
  }
  if (!source.hasConfig && source.title === undefined) return
  const { config } = await mermaid.parse(drawnText(text)).catch(({ message }: Error) => {
    throw refusal(`its front matter cannot be read: ${clip(message.split('\n')[0]!, 200)}`)
  })
  // JSON and YAML have their own escapes, so check the parsed values and not the text.
  if (/(url|image-set)\(|\\\\/i.test(JSON.stringify(config)))
    throw refusal('its config has an address or a backslash, and a diagram loads no images.')
}
