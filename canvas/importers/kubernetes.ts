import { some, words } from '../../protocol/wording.ts'
import type { ArrowSpec, Graph, ShapeSpec } from '../mermaid/diagram.ts'
import { entryIn, type Omissions, unreadable } from './foreign-drawing.ts'
import { documentsIn, type Fields, fieldsOf, imageNameOf, textOf, textsAt, valuesAt } from './yaml.ts'

/** Where each kind of workload has its pod. */
const PODS: Record<string, string> = {
  ...Object.fromEntries(
    ['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet', 'ReplicationController', 'Job', 'Rollout'].map(
      (kind) => [kind, 'spec.template'],
    ),
  ),
  CronJob: 'spec.jobTemplate.spec.template',
  Pod: '',
}
const OTHER_KINDS = [
  'Ingress',
  'Gateway',
  'HTTPRoute',
  'Service',
  'ConfigMap',
  'Secret',
  'PersistentVolumeClaim',
  'HorizontalPodAutoscaler',
]

/** Where a pod's spec names each kind that it uses. */
const USES: Record<string, string[]> = {
  ConfigMap: [
    'volumes.configMap.name',
    'volumes.projected.sources.configMap.name',
    'containers.envFrom.configMapRef.name',
    'containers.env.valueFrom.configMapKeyRef.name',
  ],
  Secret: [
    'volumes.secret.secretName',
    'volumes.projected.sources.secret.name',
    'containers.envFrom.secretRef.name',
    'containers.env.valueFrom.secretKeyRef.name',
  ],
  PersistentVolumeClaim: ['volumes.persistentVolumeClaim.claimName'],
}

interface Resource {
  id: string
  kind: string
  name: string
  namespace: string
  fields: Fields
  pod?: unknown
}

function resourceOf(fields: Fields): Resource {
  const [kind, [name = ''], [namespace = '']] = [
    textOf(fields.kind),
    textsAt(fields, 'metadata.name'),
    textsAt(fields, 'metadata.namespace'),
  ]
  const path = entryIn(PODS, kind)
  const own = namespace === 'default' ? '' : namespace
  return {
    id: [own, kind.toLowerCase(), name].filter(Boolean).join('/'),
    kind,
    name,
    namespace: own,
    fields,
    pod: path === '' ? fields : path && valuesAt(fields, path)[0],
  }
}

function detailOf({ kind, fields, pod }: Resource): string {
  const [replicas] = textsAt(fields, 'spec.replicas')
  if (pod)
    return [
      words(kind, Number(replicas) > 1 && `×${replicas}`),
      some(textsAt(pod, 'spec.containers.image').map(imageNameOf), 2),
    ]
      .filter(Boolean)
      .join('\n')
  if (kind !== 'Service')
    return [kind, some([...textsAt(fields, 'spec.rules.host'), ...textsAt(fields, 'spec.hostnames')], 2)]
      .filter(Boolean)
      .join('\n')
  return words(
    textsAt(fields, 'spec.type').find((type) => type !== 'ClusterIP') ?? kind,
    some(
      textsAt(fields, 'spec.ports.port').map((port) => `:${port}`),
      3,
      ' ',
    ),
  )
}

/** What a resource names: each one's kind, name and, for a route, path. */
function referencesOf({
  kind,
  fields,
  pod,
}: Resource): { kind: string; name: string; text?: string; isBack?: boolean }[] {
  const services = (holder: unknown, ...paths: string[]): string[] =>
    paths.flatMap((path) => textsAt(holder, path))
  const backends = (holder: unknown, key: string): string[] =>
    services(holder, `${key}.service.name`, `${key}.serviceName`)
  if (pod)
    return Object.entries(USES).flatMap(([used, paths]) =>
      paths.flatMap((path) => textsAt(pod, `spec.${path}`)).map((name) => ({ kind: used, name })),
    )
  if (kind === 'HorizontalPodAutoscaler')
    return valuesAt(fields, 'spec.scaleTargetRef').map((target) => ({
      kind: textOf(fieldsOf(target).kind),
      name: textOf(fieldsOf(target).name),
    }))
  return [
    ...valuesAt(fields, 'spec.rules.http.paths').flatMap((path) =>
      backends(path, 'backend').map((name) => ({ kind: 'Service', name, text: textsAt(path, 'path')[0] })),
    ),
    ...[
      ...backends(fields, 'spec.defaultBackend'),
      ...backends(fields, 'spec.backend'),
      ...services(fields, 'spec.rules.backendRefs.name'),
    ].map((name) => ({ kind: 'Service', name })),
    ...services(fields, 'spec.parentRefs.name').map((name) => ({ kind: 'Gateway', name, isBack: true })),
  ]
}

function selects({ fields, namespace }: Resource, workload: Resource): boolean {
  const wanted = Object.entries(fieldsOf(valuesAt(fields, 'spec.selector')[0]))
  const labels = fieldsOf(valuesAt(workload.pod, 'metadata.labels')[0])
  return (
    wanted.length > 0 &&
    workload.namespace === namespace &&
    wanted.every(([key, value]) => Object.hasOwn(labels, key) && textOf(labels[key]) === textOf(value))
  )
}

/** Ingress leads to services, those by their selectors to workloads, and those to what they mount. Of a Secret or a ConfigMap only the name is read. */
export function readKubernetes(
  text: string,
  omissions: Omissions,
  findIcon: (names: string[]) => string | undefined,
): Omit<Graph, 'notes'> {
  const all = documentsIn(text)
    .flatMap((document) =>
      textOf(fieldsOf(document).kind).endsWith('List') ? valuesAt(document, 'items') : [document],
    )
    .map((document) => resourceOf(fieldsOf(document)))
    .filter(({ kind, name }) => kind && name && kind !== 'Namespace')
  const kinds = new Set(all.map(({ kind }) => kind))
  const { shown = [], others = [] } = Object.groupBy(
    new Map(all.map((each) => [each.id, each])).values(),
    // A listing of a live cluster has a deployment's own replica sets and pods too.
    ({ kind, pod, fields }) => {
      const isOwned = textsAt(fields, 'metadata.ownerReferences.kind').some(
        (owner) => kinds.has(owner) && Object.hasOwn(PODS, owner),
      )
      return (pod && !isOwned) || OTHER_KINDS.includes(kind) ? 'shown' : 'others'
    },
  )
  for (const { kind } of others) omissions.add(`${kind.slice(0, 60)} resource`)
  omissions.add(
    'volume claim template',
    'left out',
    shown.flatMap(({ fields }) => valuesAt(fields, 'spec.volumeClaimTemplates')).length,
  )
  if (shown.length === 0) throw unreadable('The file has no workload, service or ingress.')

  const byName = new Map(shown.map((each) => [`${each.namespace} ${each.kind} ${each.name}`, each]))
  const workloads = shown.filter(({ pod }) => pod)
  const arrows = shown.flatMap((resource): ArrowSpec[] => {
    const { id: from, kind, namespace } = resource
    if (kind === 'Service')
      return workloads.filter((workload) => selects(resource, workload)).map(({ id }) => ({ from, to: id }))
    const references = Map.groupBy(referencesOf(resource), (each) =>
      byName.get(`${namespace} ${each.kind} ${each.name}`),
    )
    omissions.add(
      'reference',
      'to what is not in the file left out',
      new Set(references.get(undefined)?.map(({ name }) => name)).size,
    )
    return [...references].flatMap(([target, own]) => {
      const ends = own[0]!.isBack ? { from: target?.id, to: from } : { from, to: target?.id }
      return target
        ? {
            ...ends,
            text: some(
              [
                ...new Set(
                  own.flatMap((each) => (each.text === '/' && own.length === 1 ? [] : (each.text ?? []))),
                ),
              ],
              3,
            ),
            dash: resource.pod || kind === 'HorizontalPodAutoscaler' ? 'dashed' : 'solid',
          }
        : []
    })
  })
  const frames = Array.from(
    new Set(shown.flatMap(({ namespace }) => namespace || [])),
    (name): ShapeSpec => ({
      id: `namespace/${name}`,
      type: 'frame',
      text: name,
      icon: findIcon(['k8s namespace']),
      in: '',
    }),
  )
  const shapes = shown.map((resource): ShapeSpec => {
    const { id, kind, name, namespace } = resource
    return {
      id,
      type: 'rectangle',
      text: name,
      sub: detailOf(resource),
      icon: findIcon([`k8s ${kind}`, 'kubernetes']),
      in: namespace && `namespace/${namespace}`,
    }
  })
  return { shapes: [...frames, ...shapes], arrows }
}
