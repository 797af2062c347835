import { atom } from 'tldraw'

/** What the side panel shows, or nothing while it is closed. Links are not about agents, and have the panel to themselves. */
export const openTab = atom<'Agents' | 'Tasks' | 'History' | 'Links' | undefined>('open tab', undefined)
