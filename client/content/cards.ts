import { createShapeId, type TLContent, type TldrawOptions } from 'tldraw'
import { type CardProps, isCard } from '../../cards/record.ts'
import type { CardType } from '../../protocol/cards.ts'
import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { call } from '../api.ts'
import { download, upload } from '../cards/uploads.ts'
import { failureToast } from '../ui/toasts.ts'
import { uploadIfGone } from './images.ts'
import { type Importer, reportChanges } from './importer.ts'
import type { Spot } from './spot.ts'

/** The server reads the file, and the tab places the card, so that it lands where it was dropped and can be undone. */
export async function placeCard(
  { editor, board, toasts }: Importer,
  file: File,
  spot: Spot,
  kind?: CardType,
): Promise<void> {
  // Check here, since a browser reports a refusal in the middle of an upload as a lost connection.
  if (file.size > LIMITS.cardFileBytes)
    throw new Problem('too_large', `A file is ${megabytes(LIMITS.cardFileBytes)} at most.`)
  const made = await call('prepareCard', { board, name: file.name, kind, file })
  const props = { ...(made.props as unknown as CardProps), ...(kind && { title: '' }) }
  const { isUsed } = spot
  const id = createShapeId()
  if (!isUsed) editor.markHistoryStoppingPoint('add cards')
  editor.createShape({ id, type: made.type, ...spot.cornerFor(props), props }).setCurrentTool('select')
  editor.select(...(isUsed ? editor.getSelectedShapeIds() : []), id)
  spot.take([id])
  reportChanges(toasts, `${kind ? 'It' : file.name} was added with changes`, made.repairs)
}

export async function placeFiles(importer: Importer, files: File[], spot: Spot): Promise<void> {
  const { toasts } = importer

  for (const file of files) {
    const progress = toasts.addToast({ severity: 'info', title: `Adding ${file.name}…`, keepOpen: true })
    try {
      await placeCard(importer, file, spot)
    } catch (error) {
      toasts.addToast({ ...failureToast(`${file.name} was not added`, error), keepOpen: true })
    }
    toasts.removeToast(progress)
  }
}

const uploadsOf = ({ whole, file }: CardProps): string[] => [whole, file].filter(Boolean)

/** A card's uploads belong to its board, so one that is pasted on another has to take them along. */
export const clipboardFor = (board: string, onFailure: (error: unknown) => void): Partial<TldrawOptions> => ({
  onBeforeCopyToClipboard: ({ content }) => ({
    ...content,
    shapes: content.shapes.map((shape) =>
      isCard(shape) ? { ...shape, meta: { ...shape.meta, copiedFrom: board } } : shape,
    ),
  }),
  async onBeforePasteFromClipboard({ editor, content }) {
    if (content.type !== 'tldraw') return content
    // A tab that is offline must still paste.
    await Promise.allSettled(content.content.assets.map((asset) => uploadIfGone(editor, board, asset)))
    const shapes: TLContent['shapes'] = []
    try {
      for (const shape of content.content.shapes) {
        const { copiedFrom: from, ...meta } = shape.meta
        if (isCard(shape) && typeof from === 'string' && from !== board)
          for (const id of uploadsOf(shape.props))
            await upload(
              board,
              await (await download(encodeURIComponent(from), encodeURIComponent(id))).blob(),
            )
        shapes.push({ ...shape, meta })
      }
    } catch (error) {
      onFailure(error)
      return false
    }
    return { ...content, content: { ...content.content, shapes } }
  },
})
