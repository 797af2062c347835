import { useEffect } from 'react'
import { useTranslation } from 'tldraw'
import { allowOwnAdditions } from '../other-sites/own-additions.ts'
import { unfurlOnServer } from './bookmarks.ts'
import { placeFiles } from './cards.ts'
import { importDrawingFile, isDrawingFile } from './drawing-files.ts'
import { placeImages } from './images.ts'
import { handlePastedText } from './pasted-text.ts'
import { Spot } from './spot.ts'
import { useImporter } from './use-importer.ts'

/** Replaces tldraw's handling of what is dropped or pasted. It goes inside `<Tldraw>`, to run after the defaults. */
export function ContentHandlers(): null {
  const importer = useImporter()
  const msg = useTranslation()
  useEffect(() => {
    const { editor, toasts } = importer
    unfurlOnServer(importer)
    handlePastedText(importer)
    editor.registerExternalContentHandler('files', async ({ files, point }) => {
      if (files.length > editor.options.maxFilesAtOnce) {
        toasts.addToast({ severity: 'error', title: msg('assets.files.amount-too-many') })
        return
      }
      const areDrawings = await Promise.all(files.map(isDrawingFile))
      const {
        drawings = [],
        images,
        cards = [],
      } = Object.groupBy(files, (file, i) =>
        areDrawings[i] ? 'drawings' : editor.getAssetUtilForMimeType(file.type) ? 'images' : 'cards',
      )
      const spot = Spot.at(editor, point)
      if (images) spot.take(await placeImages(editor, { toasts, msg }, images, point))
      await placeFiles(importer, cards, spot)
      for (const file of drawings) await importDrawingFile(importer, file, { spot })
    })
    editor.registerExternalContentHandler('excalidraw', ({ content, point }) =>
      importDrawingFile(importer, new File([JSON.stringify(content)], 'The pasted drawing'), {
        kind: 'excalidraw',
        spot: Spot.at(editor, point),
      }),
    )
    return allowOwnAdditions(editor)
  }, [importer, msg])
  return null
}
