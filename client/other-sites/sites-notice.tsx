import { type ReactNode, useMemo, useState } from 'react'
import { TldrawUiMenuItem, useEditor, useValue } from 'tldraw'
import { allowedPages } from '../../cards/view/allowed-list.ts'
import { useOwnKeys } from '../panel/use-own-keys.ts'
import { allowedSites, LOADING_TYPES, withheldSitesOf } from './withheld.ts'

/** Only the sites that the notice names are allowed. Any others are offered next. */
const MOST_NAMED = 6

export function SitesNotice(): ReactNode {
  const editor = useEditor()
  const ownKeys = useOwnKeys()
  const [declined, setDeclined] = useState<string[]>([])
  const shapes = useMemo(
    () => LOADING_TYPES.map((eq) => editor.store.query.records('shape', () => ({ type: { eq } }))),
    [editor],
  )
  const withheld = useValue(
    'withheld sites',
    () =>
      new Set(shapes.flatMap((ofType) => ofType.get().flatMap((shape) => withheldSitesOf(editor, shape)))),
    [editor, shapes],
  )
  const sites = [...withheld].filter((site) => !declined.includes(site)).sort()
  const named = sites.slice(0, MOST_NAMED)
  if (named.length === 0) return null
  return (
    <section className="notice sites-notice" aria-label="Content from other sites" {...ownKeys}>
      <p role="status">
        This board has content from <strong>{new Intl.ListFormat('en').format(named)}</strong>. Loading it
        shows {named.length === 1 ? 'that site' : 'those sites'} your IP address and when you look.
      </p>
      <button className="button small primary" onClick={() => allowedSites.add(named)}>
        Allow loading
      </button>
      <button className="button small" onClick={() => setDeclined([...withheld])}>
        Not now
      </button>
    </section>
  )
}

/** Takes back all that the reader has allowed in this browser: sites and pages. */
export function StopLoadingItem(): ReactNode {
  const lists = [allowedSites, allowedPages]
  const isAnyAllowed = useValue('is any allowed', () => lists.some((list) => !list.isEmpty()), [])
  return (
    isAnyAllowed && (
      <TldrawUiMenuItem
        id="stop-loading"
        label="Stop loading from other sites"
        readonlyOk
        onSelect={() => lists.forEach((list) => list.clear())}
      />
    )
  )
}
