import { LIMITS } from '../../protocol/limits.ts'
import { some, words } from '../../protocol/wording.ts'
import type { ArrowSpec, Graph, ShapeSpec } from '../mermaid/diagram.ts'
import { entryIn, type Omissions, unreadable } from './foreign-drawing.ts'
import { documentsIn, type Fields, fieldsOf, iconsFor, imageNameOf, listOf, textOf, textsAt } from './yaml.ts'

/** Compose gives these as a list of names, or as a map by name. */
const namesIn = (value: unknown): string[] =>
  (Array.isArray(value) ? value.map(textOf) : Object.keys(fieldsOf(value))).filter(Boolean)

/** The port on the host. A variable shows by its name, without its default. */
function publishedPortOf(port: unknown): string {
  const parts = textOf(port)
    .replace(/\$\{(\w+)[^}]*\}/g, '$$$1')
    .replace(/\/\w+$/, '')
    .split(':')
  const published = textOf(fieldsOf(port).published) || (parts.at(-2) ?? parts[0]!)
  return /^([\d-]+|\$\w+)$/.test(published) ? `:${published}` : ''
}

/** A service with what it takes from those of the same file that it `extends`. Dependencies are among that. */
function extended(all: Fields, name: string, omissions: Omissions, depth = 0): Fields {
  const own = fieldsOf(entryIn(all, name))
  const { service = own.extends, file } = fieldsOf(own.extends)
  if (file) omissions.add('base service', 'in another file left out')
  if (!service || file || depth > LIMITS.nesting) return own
  const base = extended(all, textOf(service), omissions, depth + 1)
  const joined = (key: string): string[] => [...new Set([...namesIn(own[key]), ...namesIn(base[key])])]
  return { ...base, ...own, networks: joined('networks'), depends_on: joined('depends_on') }
}

/** Each service is a box in the frame of its first network, with an arrow to each that it depends on. Nothing but names, images and ports is read. */
export function readCompose(
  text: string,
  omissions: Omissions,
  findIcon: (names: string[]) => string | undefined,
): Omit<Graph, 'notes'> {
  const file = fieldsOf(documentsIn(text)[0])
  // The format's first version has its services at the top.
  const all = fieldsOf(file.services ?? file)
  const services = new Map(Object.keys(all).map((name) => [name, extended(all, name, omissions)]))
  if (services.size === 0) throw unreadable('The file has no services.')
  const frameOf = (network: string): string => `network ${network}`
  const networks = new Set<string>()
  const shapes = Array.from(services, ([name, service]): ShapeSpec => {
    const [network, ...others] = namesIn(service.networks)
    if (network) networks.add(network)
    const image = textOf(service.image)
    const ports = some(listOf(service.ports).map(publishedPortOf).filter(Boolean), 3, ' ')
    const sub = [words(imageNameOf(image), ports), others.length > 0 && `also on ${some(others, 3)}`]
      .filter(Boolean)
      .join('\n')
    return {
      id: name,
      type: 'rectangle',
      text: name,
      sub,
      icon: findIcon(iconsFor(image, name)) ?? 'lucide/container',
      in: network ? frameOf(network) : '',
    }
  })
  const arrows = [...services].flatMap(([from, service]) => {
    const linked = [...namesIn(service.links), ...namesIn(service.volumes_from)].map(
      (link) => link.split(':')[0]!,
    )
    const shared = textsAt(service, 'network_mode').flatMap((mode) => /^service:(.*)/.exec(mode)?.[1] ?? [])
    const { known = [], unknown = [] } = Object.groupBy(
      new Set([...namesIn(service.depends_on), ...linked, ...shared]),
      (to) => (services.has(to) ? 'known' : 'unknown'),
    )
    omissions.add('arrow', 'to a service that is not in the file left out', unknown.length)
    return known.map((to): ArrowSpec => ({ from, to }))
  })
  for (const [key, noun] of Object.entries({
    volumes: 'volume',
    secrets: 'secret',
    configs: 'config',
    include: 'included file',
  }))
    omissions.add(noun, 'left out', Math.max(listOf(file[key]).length, namesIn(file[key]).length))
  const frames = Array.from(networks, (network): ShapeSpec => ({
    id: frameOf(network),
    type: 'frame',
    text: network,
    icon: 'lucide/network',
    in: '',
  }))
  return { shapes: [...frames, ...shapes], arrows }
}
