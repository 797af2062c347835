import { atom } from 'tldraw'

/** What the side panel shows, or nothing while it is closed. Links and comments are not about agents, and each have the panel to themselves. */
export const openTab = atom<'Agents' | 'Tasks' | 'History' | 'Links' | 'Comments' | undefined>(
  'open tab',
  undefined,
)
