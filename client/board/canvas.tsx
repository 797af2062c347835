import { TLRemoteSyncError, useSync } from '@tldraw/sync'
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react'
import { type Editor, Tldraw, type TldrawOptions, useToasts } from 'tldraw'
import { schema } from '../../cards/schema.ts'
import { hasRole } from '../../protocol/actor.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { type Notice, paced } from '../../protocol/notices.ts'
import type { Output } from '../../protocol/operations.ts'
import { shapeUtilsWith } from '../../shapes/shape-utils.ts'
import { call, refetchLibrary } from '../api.ts'
import { CARD_NAMES, cardUtilsFor } from '../cards/card-utils.tsx'
import { copyTyping } from '../cards/copy-typing.ts'
import { presenceWithCaret } from '../cards/editing/caret.ts'
import { keepKeysForCard } from '../cards/editing/early-keys.ts'
import { FullPage } from '../cards/full-page.tsx'
import { COMMENT_TOOL_ITEM, CommentTool } from '../comments/comment-tool.ts'
import { ThreadPopover } from '../comments/thread-popover.tsx'
import { clipboardFor } from '../content/cards.ts'
import { ContentHandlers } from '../content/content-handlers.tsx'
import { ACCEPTED_FILES, imageStore } from '../content/images.ts'
import { useGo, visibilityOf } from '../relations/use-links.ts'
import { WITHHOLDING_UTILS } from '../other-sites/shape-utils.tsx'
import { PaletteKey } from '../palette/palette.tsx'
import { openTab } from '../panel/open-tab.ts'
import { SidePanel } from '../panel/side-panel.tsx'
import { refetchTopic } from '../panel/use-board-query.ts'
import { glideOnRelayout } from '../shapes/glide.ts'
import { HatchingUtil } from '../shapes/hatching.tsx'
import { loadedIconFile } from '../shapes/icon-files.ts'
import { keepLayouts } from '../shapes/keep-layouts.ts'
import { adaptLabelEditing } from '../shapes/label-editing.ts'
import { reportAttention } from '../steering/attention.ts'
import { Following } from '../steering/follow.ts'
import { useNameChange } from '../person/use-name-change.ts'
import { useCommands, useRunCommand } from '../steering/use-commands.ts'
import { Connection } from '../sync/connection.ts'
import { limitUndoToOwnEdits } from '../sync/own-undo.ts'
import { loadFallbacksOnDemand } from '../text/fallback-fonts.ts'
import { assetUrls } from '../ui/asset-urls.ts'
import { theme, themedUser } from '../ui/theme.ts'
import { failureToast } from '../ui/toasts.ts'
import { useCanvasThemes } from '../ui/use-canvas-themes.ts'
import { BoardContext } from './board-context.ts'
import { LicenseMessage, needsLicenseKey } from './license.tsx'
import { Notices } from './notices.tsx'
import { showLinked } from './show-linked.ts'
import { SLOTS } from './slots.tsx'
import { Loading } from './states.tsx'
import { isReturning, keepView } from './view.ts'
import { ShortcutsKey } from '../help/shortcuts.tsx'

const refetchSoon = paced(
  (topic) => void refetchTopic(topic),
  () => window.editor?.getCollaborators().filter(({ meta }) => !meta.agent).length ?? 0,
)

declare global {
  interface Window {
    /** For tests and the console. */
    editor?: Editor
  }
}

const SHAPE_UTILS = [HatchingUtil, ...shapeUtilsWith(loadedIconFile)]
const TOOLS = [CommentTool]
const WITH_COMMENTS = [CARD_NAMES, COMMENT_TOOL_ITEM]
const OPTIONS: Partial<TldrawOptions> = { maxPages: LIMITS.pages, maxShapesPerPage: LIMITS.pageShapes }

/** `?review` also opens the Links panel. */
function openAsLinked(editor: Editor): void {
  const asked = new URLSearchParams(location.search)
  if (asked.has('review')) openTab.set('Links')
  showLinked(editor, asked, true)
}

function BoardPaletteKey(): ReactNode {
  const run = useRunCommand()
  const actions = useCommands().map(({ name, text }) => ({
    name: `/${name}`,
    detail: text,
    url: `command:${name}`,
    run: () => run(name),
  }))
  return <PaletteKey go={useGo()} actions={actions} />
}

interface Props {
  board: Output<'getBoard'>
  licenseKey: string | undefined
  onClosed(reason: string): void
}

export function Canvas({ board, licenseKey, onClosed }: Props): ReactNode {
  const toasts = useToasts()
  const themes = useCanvasThemes()
  const [assets] = useState(() => imageStore(board.id, toasts))
  const [{ connect, saves, outbox, isSilent, pause, rejoinIfRenamed, attend, transport }] = useState(
    () => new Connection(board.id, board.title, onClosed),
  )
  const [{ shapeUtils, options }] = useState(() => {
    const cardUtils = cardUtilsFor(async (id) => {
      await saves.saved()
      return (await call('export', { board: board.id, format: 'svg', ids: [id], theme: theme.get() })).text()
    })
    const clipboard = clipboardFor(board.id, (error) =>
      toasts.addToast(failureToast('The cards were not pasted', error)),
    )
    return {
      shapeUtils: [...SHAPE_UTILS, ...WITHHOLDING_UTILS, ...cardUtils],
      options: { ...OPTIONS, ...clipboard },
    }
  })
  const sync = useSync({
    schema,
    connect,
    assets,
    getUserPresence: presenceWithCaret,
    onCustomMessageReceived(notice: Notice) {
      if (notice.type === 'changed') refetchSoon(notice.topic)
      if (notice.type === 'renamed') void refetchLibrary()
      if (notice.type === 'paused') pause.set(notice.detail)
      if (notice.type === 'refused') outbox.noteRefusal(notice.detail)
      if (notice.type === 'refused')
        toasts.addToast({
          // One id for each reason, since a toast that replaces another inherits its remaining time.
          id: `refused ${notice.detail}`,
          severity: 'warning',
          title: 'Your change was undone',
          description: notice.detail,
        })
    },
  })
  const context = useMemo(
    () => ({ board, saves, outbox, isSilent, pause, transport }),
    [board, saves, outbox, isSilent, pause, transport],
  )
  useNameChange(rejoinIfRenamed)

  const { error } = sync
  useEffect(() => {
    if (error) onClosed(error instanceof TLRemoteSyncError ? error.reason : error.message)
  }, [error, onClosed])

  const attention = useRef<ReturnType<typeof reportAttention>>(undefined)
  // Refetch on reconnect, since notices sent while the socket was down are lost.
  const isOnline = sync.status === 'synced-remote' && sync.connectionStatus === 'online'
  useEffect(() => {
    if (!isOnline) return
    void refetchLibrary()
    void refetchTopic()
    attention.current?.now()
  }, [isOnline])

  function onMount(editor: Editor): () => void {
    window.editor = editor
    const stopKeepingView = keepView(editor)
    if (!isReturning()) openAsLinked(editor)
    const stops = [
      stopKeepingView,
      outbox.attach(editor),
      limitUndoToOwnEdits(editor, outbox.texts),
      copyTyping(editor, outbox),
      keepKeysForCard(editor),
      adaptLabelEditing(editor),
      keepLayouts(editor),
      glideOnRelayout(editor),
      loadFallbacksOnDemand(editor),
    ]
    attention.current = reportAttention(editor, attend)
    return () => {
      attention.current?.stop()
      attention.current = undefined
      for (const stop of stops) stop()
      delete window.editor
    }
  }

  if (sync.status !== 'synced-remote') return <Loading />
  return (
    <BoardContext value={context}>
      <main>
        <h1 className="board-heading">{board.title}</h1>
        <Tldraw
          store={sync.store}
          user={themedUser}
          licenseKey={licenseKey}
          assetUrls={assetUrls}
          shapeUtils={shapeUtils}
          themes={themes}
          options={options}
          tools={TOOLS}
          overrides={hasRole(board, 'commenter') ? WITH_COMMENTS : CARD_NAMES}
          components={SLOTS}
          onMount={onMount}
          getShapeVisibility={visibilityOf}
          {...ACCEPTED_FILES}
        >
          <ContentHandlers />
          <Following />
          <ShortcutsKey />
          <BoardPaletteKey />
          <Notices />
          <SidePanel />
          <FullPage />
          <ThreadPopover />
        </Tldraw>
        {needsLicenseKey() && (
          <div className="license-refused">
            <LicenseMessage hasKey />
          </div>
        )}
      </main>
    </BoardContext>
  )
}
