import { APP_MODULES, APP_RUNTIME_PATH } from '../../protocol/app-runtime.ts'
import type { Compiled } from './compile.ts'
import type { Tables } from './tables.ts'

export interface App extends Compiled {
  /** Only a download has these. On a board the tab sends the tables, and again whenever they change. */
  title?: string
  tables?: Tables
}

const NEW_SCRIPT = /<(?=\/script|!--)/gi

/** One HTML document that needs no network. It is what runs on the board, and what is downloaded. `read` fetches a file of ours. */
export async function pageOf(
  { title, code, imports, tables }: App,
  read: (path: string) => Promise<string>,
): Promise<string> {
  const files = new Set(['tailwind', 'react', ...imports.map((name) => APP_MODULES[name])])
  const libraries = await Promise.all(Array.from(files, (file) => read(`${APP_RUNTIME_PATH}/${file}.js`)))
  const start = `drawroomApp.start(...${JSON.stringify([code, JSON.stringify(tables ?? null), title])})`
  return [
    '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">',
    '<body><div id="root"></div>',
    ...[...libraries, start].map((script) => `<script>${script.replace(NEW_SCRIPT, '\\x3c')}</script>`),
  ].join('\n')
}
