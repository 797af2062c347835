/**
 * What tldraw's rich-text module imports in place of `@tiptap/core` on the server (scripts/bundle.ts).
 * tldraw turns every label into HTML only to measure it, and tiptap builds a whole schema for each.
 * Here the "HTML" is the document's JSON, which `measure-text.ts` reads back.
 */
export { Extension, extensions, generateJSON, generateText } from '@tiptap/core'

export const generateHTML = (document: unknown): string => JSON.stringify(document).replaceAll('<', '\\u003c')
