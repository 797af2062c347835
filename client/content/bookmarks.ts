import { AssetRecordType, getHashForString } from 'tldraw'
import { call } from '../api.ts'
import type { Importer } from './importer.ts'

/** tldraw would fetch a pasted link from the tab, which tells that site who pasted it. The server does so instead. */
export function unfurlOnServer({ editor, board }: Importer): void {
  editor.registerExternalAssetHandler('url', async ({ url }) => {
    // A link that cannot be fetched still becomes a bookmark.
    const bare = { title: url.replace(/^https?:\/\/(www\.)?|\/$/g, ''), description: '', image: '' }
    const { title, description, image } = await call('unfurl', { board, url }).catch(() => bare)
    return {
      id: AssetRecordType.createId(getHashForString(url)),
      typeName: 'asset',
      type: 'bookmark',
      props: { src: url, title, description, image, favicon: '' },
      meta: {},
    }
  })
}
