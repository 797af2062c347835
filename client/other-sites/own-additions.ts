import { defaultHandleExternalEmbedContent, type Editor } from 'tldraw'
import { addressesIn, allowAddresses, embeddedAddress } from './withheld.ts'

/**
 * Allows the URLs that the reader pastes or embeds to load without asking. It does not watch for new shapes,
 * since duplicating someone else's shape, or undoing its deletion, makes one too.
 */
export function allowOwnAdditions(editor: Editor): () => void {
  editor.registerExternalContentHandler('embed', (content) => {
    allowAddresses([embeddedAddress(editor, content.url)])
    defaultHandleExternalEmbedContent(editor, content)
  })
  return editor.sideEffects.registerAfterCreateHandler('asset', (asset, source) => {
    if (source === 'user') allowAddresses(addressesIn(asset))
  })
}
