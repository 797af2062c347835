import { atom } from 'tldraw'

/** The name of the side panel's tab, or nothing while the panel is closed. */
export const openTab = atom<string | undefined>('open tab', undefined)
