import { type ReactNode, useDeferredValue, useState } from 'react'
import { track, useEditor } from 'tldraw'
import { setOf } from '../../shapes/icons/files.ts'
import { iconPicture } from '../../shapes/icons/icon-picture.tsx'
import { iconNamesOf } from '../../shapes/icons/names.ts'
import { loadedIconFile } from './icon-files.ts'

const MOST_SHOWN = 40
const SET_NAMES = {
  lucide: '',
  logos: '',
  aws: 'AWS',
  gcp: 'Google Cloud',
  azure: 'Azure',
  k8s: 'Kubernetes',
}
/** Shown before a search. They are of one set, so that they load together. */
const COMMON =
  'user users database server cloud globe smartphone laptop lock key mail credit-card bot file-text settings triangle-exclamation-point'
    .split(' ')
    .map((name) => `lucide/${name}`)

export const nameOfIcon = (id: string): string =>
  `${SET_NAMES[setOf(id)]} ${id.split('/')[1]!.replaceAll('-', ' ')}`.trim()

export const IconImage = track(({ id }: { id: string }) => {
  const editor = useEditor()
  const mode = editor.getColorMode()
  const ink = {
    loaded: loadedIconFile,
    color: editor.getCurrentTheme().colors[mode].text,
    isOnDark: mode === 'dark',
  }
  return (
    <svg viewBox="0 0 32 32" className="icon-image" aria-hidden>
      {iconPicture(id, { x: 0, y: 0, w: 32, h: 32 }, ink)}
    </svg>
  )
})

/** A search over all icons. Enter picks the first. */
export const IconPicker = track(({ onPick }: { onPick(id: string): void }): ReactNode => {
  const [typed, setTyped] = useState('')
  const query = useDeferredValue(typed.trim())
  const names = iconNamesOf(loadedIconFile)
  const found = query ? names?.search(query, MOST_SHOWN) : COMMON
  const shown = found?.length === 0 ? names!.nearest(query, 8) : found
  return (
    <div className="form icon-picker">
      <input
        type="search"
        aria-label="Search icons"
        placeholder="Search icons, such as postgres or aws lambda"
        autoFocus
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={(event) => {
          const [first] = event.key === 'Enter' && typed.trim() ? (names?.search(typed, 1) ?? []) : []
          if (!first) return
          event.preventDefault()
          onPick(first)
        }}
      />
      <output className="quiet">
        {!found ? 'Loading…' : found.length === 0 && 'No icon has that name. The nearest are:'}
      </output>
      <div className="tiles">
        {shown?.map((id) => (
          <button key={id} type="button" title={nameOfIcon(id)} onClick={() => onPick(id)}>
            <IconImage id={id} />
            <span>{nameOfIcon(id)}</span>
          </button>
        ))}
      </div>
    </div>
  )
})
