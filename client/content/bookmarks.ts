import { AssetRecordType, type Editor, getHashForString } from 'tldraw'

/** tldraw would fetch a pasted link for its title and picture, which tells that site who pasted it. */
export function bookmarkWithoutFetching(editor: Editor): void {
  editor.registerExternalAssetHandler('url', async ({ url }) => ({
    id: AssetRecordType.createId(getHashForString(url)),
    typeName: 'asset',
    type: 'bookmark',
    props: {
      src: url,
      title: url.replace(/^https?:\/\/(www\.)?|\/$/g, ''),
      description: '',
      image: '',
      favicon: '',
    },
    meta: {},
  }))
}
