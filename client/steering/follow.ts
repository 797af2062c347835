import { useEffect } from 'react'
import { atom, type Editor, type TLPageId, useEditor, useValue } from 'tldraw'
import { useAgents } from './use-agents.ts'

/** The agent whose cursor the camera follows. tldraw's own following needs a camera, which an agent lacks. */
export const followed = atom<string | undefined>('followed agent', undefined)

function liveCursorOf(
  editor: Editor,
  name: string | undefined,
): { page: string; x: number; y: number } | undefined {
  const presence = editor.getCollaborators().find(({ meta, userName }) => meta.agent && userName === name)
  return presence?.cursor
    ? { page: presence.currentPageId, x: presence.cursor.x, y: presence.cursor.y }
    : undefined
}

/** Follows until the person touches the canvas. */
export function Following(): null {
  const editor = useEditor()
  const name = useValue(followed)
  const stored = useAgents().data?.agents.find((agent) => agent.name === name)?.cursor
  const { page, x, y } = useValue('cursor', () => liveCursorOf(editor, name), [editor, name]) ?? stored ?? {}
  useEffect(() => {
    if (x === undefined || y === undefined || !editor.getPage(page as TLPageId)) return
    editor
      .setCurrentPage(page as TLPageId)
      .centerOnPoint({ x, y }, { animation: { duration: editor.options.animationMediumMs } })
  }, [editor, name, page, x, y])
  useEffect(() => {
    const onEvent = (event: { name: string }): void => {
      if (['pointer_down', 'wheel', 'pinch_start'].includes(event.name)) followed.set(undefined)
    }
    editor.on('event', onEvent)
    return () => void editor.off('event', onEvent)
  }, [editor])
  return null
}
