import mermaid, { type MermaidConfig } from 'mermaid'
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

/** Parses a diagram under its own config, which may name its parts, as a git graph's does its main branch. */
async function configOf(text: string, source: MermaidSource): Promise<MermaidConfig> {
  try {
    const hasPreamble = source.hasConfig || source.title !== undefined
    return (await mermaid.parse(hasPreamble ? drawnText(text) : source.body)).config
  } catch (whole) {
    // Only the body keeps its lines' numbers.
    await mermaid.parse(source.body).catch((error: Error) => {
      if (error.name === 'UnknownDiagramError') throw refusal(namesNoKind(source))
      throw refusal(faultIn(source, /error on line/i.test(error.message) ? error : (whole as Error)))
    })
    throw refusal(`its front matter cannot be read: ${clip((whole as Error).message.split('\n')[0]!, 200)}`)
  }
}

/** Refuses a diagram that Mermaid cannot parse, or that would make every tab that shows it fetch a URL. */
export async function check(text: string, source: MermaidSource): Promise<void> {
  const config = await configOf(text, source)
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
  // JSON and YAML have their own escapes, so check the parsed values and not the text.
  if (/(url|image-set)\(|\\\\/i.test(JSON.stringify(config)))
    throw refusal('its config has an address or a backslash, and a diagram loads no images.')
}
