import { isGeoType } from '../../../protocol/vocabulary.ts'
import { entryIn, type Item } from '../foreign-drawing.ts'
import type { Cell } from './cells.ts'

/** draw.io's shapes and stencils, as our types and icons. */

/** By draw.io's name. The first for a type is the one that an export writes. */
export const SHAPES: Record<string, Item['type']> = {
  ...{
    rect: 'rectangle',
    ellipse: 'ellipse',
    rhombus: 'diamond',
    hexagon: 'hexagon',
    cloud: 'cloud',
    triangle: 'triangle',
  },
  ...{
    parallelogram: 'rhombus',
    trapezoid: 'trapezoid',
    cylinder3: 'cylinder',
    document: 'document',
    folder: 'folder',
    actor: 'person',
  },
  ...{
    singleArrow: 'arrow-right',
    'mxgraph.basic.star': 'star',
    'mxgraph.basic.heart': 'heart',
    'mxgraph.basic.pentagon': 'pentagon',
  },
  ...{
    'mxgraph.basic.octagon': 'octagon',
    'mxgraph.flowchart.direct_data': 'queue',
    'mxgraph.flowchart.terminator': 'pill',
  },
}

/** For any other name, by a word in it. */
const LIKENESSES: [RegExp, Item['type']][] = [
  [
    /^(label|process2?|ext|task|rectangle|partialRectangle|step|card|cube|message|component|module|umlFrame|umlLifeline|swimlane|table|callout|tape|internalStorage|rrect)$/,
    'rectangle',
  ],
  [/^(decision|gateway2?)$/, 'diamond'],
  [/^(cylinder2?|datastore|dataStorage|database|stored_data)$/, 'cylinder'],
  [
    /^(doubleEllipse|(start|end)State|event|start_\d|on-page_reference|sumEllipse|orEllipse|uml(Entity|Control|Boundary))$/,
    'ellipse',
  ],
  [/^(umlActor|person2?)$/, 'person'],
  [/^(note2?|document2?|multi-document)$/, 'document'],
  [/^(data|manualInput)$/, 'rhombus'],
  [/^webBrowserContainer2?$/, 'browser'],
]

/** The word by which our icons name a library's vendor. */
const VENDORS: [RegExp, string][] = [
  [/aws/, 'aws'],
  [/gcp|google/, 'gcp'],
  [/azure|mscae/, 'azure'],
  [/kubernetes/, 'k8s'],
]
/** Libraries of pictures with no vendor of ours. */
const PICTURES =
  /^(mxgraph\.(cisco|networks|office|veeam|citrix|vvd|ibm|alibaba|signs|web|rack|openstack|salesforce|sap)|img\/)/

/** Stencils whose names are not those of the icons that mean the same. */
const ALIASES: Record<string, string> = {
  ...{
    users: 'lucide/users',
    user: 'lucide/user',
    client: 'lucide/monitor',
    'mobile client': 'lucide/smartphone',
    devices: 'lucide/monitor-smartphone',
    pc: 'lucide/monitor',
  },
  ...{
    internet: 'lucide/globe',
    'traditional server': 'lucide/server',
    'generic database': 'lucide/database',
    firewall: 'lucide/brick-wall',
    mobile: 'lucide/smartphone',
  },
  ...{
    'classic load balancer': 'aws elastic load balancing',
    'vpc privatelink': 'aws privatelink',
    instance: 'aws ec2',
    bucket: 'aws s3',
    'bucket with objects': 'aws s3',
  },
  ...{
    svc: 'k8s service',
    deploy: 'k8s deployment',
    ing: 'k8s ingress',
    sts: 'k8s statefulset',
    cm: 'k8s configmap',
    ds: 'k8s daemonset',
  },
}

/** The names to try for a cloud or network stencil, from the whole name to its single words. */
export function iconsOf({ style }: Cell): string[] | undefined {
  const stencil =
    style.resIcon ?? style.grIcon ?? (style.image?.startsWith('img/') ? style.image : style.shape) ?? ''
  const vendor = VENDORS.find(([pattern]) => /^(mxgraph\.|img\/)/.test(stencil) && pattern.test(stencil))?.[1]
  if (!vendor && !PICTURES.test(stencil)) return undefined
  const last = (style.prIcon ?? stencil)
    .replace(/(_\d+x\d+)?\.(svg|png)$/, '')
    .split(/[./]/)
    .at(-1)!
  const words = last
    .toLowerCase()
    .split(/[_ -]+/)
    .filter((word) => word && !/^(group|illustration|alt\d?|icon|\d)$/.test(word))
  const name = words.join(' ')
  const shorter = words.map((_, i) => words.slice(0, words.length - i).join(' '))
  return [
    entryIn(ALIASES, name) ?? [],
    shorter.map((each) => `${vendor ?? 'lucide'} ${each}`),
    words.toReversed().map((word) => `lucide/${word}`),
  ].flat()
}

/** Undefined for a shape that we have nothing like. */
export function typeOf({ style, bounds }: Cell): Item['type'] | undefined {
  const { shape = 'rect', drawroomType = '', rounded, arcSize, direction } = style
  if (isGeoType(drawroomType) && drawroomType !== 'path') return drawroomType
  const word = shape.split('.').at(-1)!
  const type =
    entryIn(SHAPES, shape) ?? entryIn(SHAPES, word) ?? LIKENESSES.find(([pattern]) => pattern.test(word))?.[1]
  if (
    type === 'rectangle' &&
    rounded === '1' &&
    Number(arcSize) >= 40 &&
    style.absoluteArcSize !== '1' &&
    bounds.w > bounds.h
  )
    return 'pill'
  if (type === 'cylinder' && (direction === 'south' || direction === 'north')) return 'queue'
  if (type === 'arrow-right')
    return (
      entryIn<Item['type']>({ west: 'arrow-left', north: 'arrow-up', south: 'arrow-down' }, direction) ?? type
    )
  return type
}
