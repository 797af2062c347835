import { getUserPreferences, setUserPreferences, type TLUserPreferences } from 'tldraw'
import { actorName } from '../../protocol/actor.ts'
import { fingerprint } from '../../protocol/fingerprint.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { GUEST } from '../../protocol/session.ts'
import { clip } from '../../protocol/wording.ts'

const MOODS = 'Bold Bright Calm Clever Curious Eager Gentle Jolly Keen Lucky Merry Nimble Swift'.split(' ')
const ANIMALS =
  'Badger Crane Finch Fox Gecko Heron Ibis Koala Lynx Marten Newt Otter Panda Puffin Robin Wren'.split(' ')

function friendlyName(id: string): string {
  const n = parseInt(fingerprint(id).slice(-6), 36)
  return `${MOODS[n % MOODS.length]} ${ANIMALS[n % ANIMALS.length]}`
}

/** The name that the server knows this person by. tldraw's field takes any text, even none; the server does not. */
export function personName(): string {
  const { id, name } = getUserPreferences()
  const oneLine = (name ?? '').replace(/\s+/g, ' ').trim()
  return actorName.safeParse(clip(oneLine, LIMITS.nameLength)).data ?? friendlyName(id)
}

export const hasChosenName = (): boolean => personName() !== friendlyName(getUserPreferences().id)

/** Takes the name that the session has, unless the person has chosen one in this browser. */
export function adoptName(name: string): void {
  if (name !== GUEST && !hasChosenName()) updatePreferences({ name })
}

/** Preferences are tldraw's own, which it keeps in the browser and shares between tabs. */
export function updatePreferences(changes: Partial<TLUserPreferences>): void {
  setUserPreferences({ ...getUserPreferences(), ...changes })
}

export function setDefaultPreferences(): void {
  updatePreferences({ name: personName(), colorScheme: getUserPreferences().colorScheme ?? 'system' })
}
