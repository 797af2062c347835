import { getAssetUrlsByImport } from '@tldraw/assets/imports.vite'
import agent from './agent.svg?no-inline'

const built = getAssetUrlsByImport()

/** tldraw's fonts, icons and translations, from our build and not from its CDN. */
export const assetUrls: typeof built = {
  ...built,
  icons: { ...built.icons, agent } as typeof built.icons,
  // English is built in, but tldraw fetches its empty file for each screen, and throws if it is offline.
  translations: { ...built.translations, en: 'data:application/json,{}' },
}
