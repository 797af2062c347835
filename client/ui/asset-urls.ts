import { getAssetUrlsByImport } from '@tldraw/assets/imports.vite'

/** tldraw's fonts, icons and translations, from our build and not from its CDN. */
export const assetUrls = getAssetUrlsByImport()
