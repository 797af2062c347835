import {
  createShapesForAssets,
  dataUrlToFile,
  notifyIfFileNotAllowed,
  type Editor,
  type TLAsset,
  type TLAssetStore,
  type TLDefaultExternalContentHandlerOpts,
  type TLExternalContentProps,
  type TLShapeId,
  type TLUiToastsContextType,
  type VecLike,
} from 'tldraw'
import { checked } from '../../protocol/client.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { type Upload, uploadIdOf, uploadsPath } from '../../protocol/uploads.ts'
import { reasonOf } from '../api.ts'
import { withheldSite } from '../other-sites/withheld.ts'

export const ACCEPTED_FILES = {
  maxAssetSize: LIMITS.uploadBytes,
} satisfies TLExternalContentProps

/** A failure that the person has already been told of. */
class Reported extends Error {}

function report({ addToast }: TLUiToastsContextType, { name }: File, description: string): void {
  addToast({ severity: 'error', title: `${name || 'The file'} was not added`, description })
}

export const imageStore = (board: string, toasts: TLUiToastsContextType): TLAssetStore => ({
  resolve: ({ props: { src } }) => (withheldSite(src) ? null : src),
  async upload(_asset, file, signal) {
    try {
      const response = await fetch(uploadsPath(board), { method: 'POST', body: file, signal }).then(checked)
      return { src: ((await response.json()) as Upload).src }
    } catch (cause) {
      report(toasts, file, reasonOf(cause))
      throw new Reported('The upload failed', { cause })
    }
  },
})

/** tldraw does not upload a pasted image if the board has its asset, though the board deletes an upload that has long been unused. */
export async function uploadIfGone(editor: Editor, board: string, pasted: TLAsset): Promise<void> {
  const known = editor.getAsset(pasted.id)
  const { src } = pasted.props
  if (!known?.props.src || !uploadIdOf(board, known.props.src) || !src?.startsWith('data:')) return
  const { status } = await fetch(known.props.src, { method: 'HEAD', cache: 'no-store' })
  if (status === 404) await editor.uploadAsset(known, await dataUrlToFile(src, '', ''))
}

/** tldraw makes the shape first and uploads after, so a refused image would stay behind as a broken shape. */
export async function placeImages(
  editor: Editor,
  ui: TLDefaultExternalContentHandlerOpts,
  files: File[],
  point: VecLike = editor.getViewportPageBounds().center,
): Promise<TLShapeId[]> {
  async function assetOf(file: File): Promise<TLAsset | undefined> {
    if (!notifyIfFileNotAllowed(editor, file, { ...ACCEPTED_FILES, ...ui })) return undefined
    try {
      return await editor.getAssetForExternalContent({ type: 'file', file })
    } catch (error) {
      if (!(error instanceof Reported))
        report(ui.toasts, file, 'The browser cannot read it as an image or a video.')
      return undefined
    }
  }

  const assets = (await Promise.all(files.map(assetOf))).filter((asset) => asset !== undefined)
  return editor.isDisposed ? [] : createShapesForAssets(editor, assets, point)
}
