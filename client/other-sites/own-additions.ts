import { defaultHandleExternalEmbedContent, type Editor } from 'tldraw'
import { addressesIn, allowAddresses, embeddedAddress } from './withheld.ts'

/**
 * Loads what the reader pastes or embeds without asking. It does not go by new shapes, since duplicating
 * someone else's shape, or undoing its deletion, makes one too.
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
