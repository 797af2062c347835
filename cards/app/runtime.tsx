import * as React from 'react'
import * as ReactDOM from 'react-dom'
import * as client from 'react-dom/client'
import * as jsxRuntime from 'react/jsx-runtime'
import type { Tables } from './tables.ts'

/** Runs an app inside its page, on a board or as a downloaded file. It is built as `react.js`, to which the other libraries add themselves. */

const SOURCE = 'app.tsx'

const modules: Record<string, object> = {
  react: React,
  'react-dom': ReactDOM,
  'react-dom/client': client,
  'react/jsx-runtime': jsxRuntime,
}

/** What React itself says of a misspelt icon names neither it nor its line. */
const requireModule = (name: string): object =>
  new Proxy(modules[name]!, {
    get(module, key) {
      if (typeof key === 'string' && /^[A-Z]/.test(key) && !(key in module))
        throw new Error(`${name} has no ${key}.`)
      return Reflect.get(module, key) as unknown
    },
  })

/** Shows the first error over the app, and tells the sandbox of it. */
function fail(error: unknown): void {
  if (document.getElementById('app-error')) return
  const line = new RegExp(`${SOURCE}:(\\d+)`).exec(error instanceof Error ? (error.stack ?? '') : '')?.[1]
  const message = `${line ? `Line ${line}: ` : ''}${String(error)}`
  const banner = Object.assign(document.createElement('p'), {
    id: 'app-error',
    role: 'alert',
    textContent: `This app has an error. ${message}`,
  })
  banner.style.cssText =
    'position:fixed;inset:0 0 auto;z-index:2147483647;margin:0;padding:12px 16px;background:#fde8e8;color:#8a1010;font:14px/1.4 system-ui;overflow-wrap:anywhere'
  document.body.append(banner)
  dispatchEvent(new CustomEvent('drawroom:error', { detail: message }))
}

const offBoard = (): Promise<never> =>
  Promise.reject(new DOMException('This app is not on a board.', 'DrawroomRefusal'))

/** `tables` is JSON, since in a script's own syntax a column named `__proto__` would be lost. */
function start(code: string, tables: string, title: string): void {
  document.title = title || 'App'
  // Chromium reports this notice of a late resize as an error with no `error`.
  addEventListener('error', ({ error }) => error && fail(error))
  // That a person has not allowed a message is no fault of the app's.
  addEventListener('unhandledrejection', ({ reason }) => reason?.name === 'DrawroomRefusal' || fail(reason))
  const page = window as { drawroom?: object; React?: object }
  const drawroom = (page.drawroom ??= { message: offBoard, task: offBoard, ask: offBoard })
  page.React = React

  const root = client.createRoot(document.getElementById('root')!, { onUncaughtError: fail })
  const exports: { default?: React.ComponentType<{ tables: Tables }> } = {}
  function render(now: Tables): void {
    Object.assign(drawroom, { tables: now })
    try {
      if (!exports.default)
        // oxlint-disable-next-line no-eval
        (0, eval)(`(function (require, exports) {${code}\n})\n//# sourceURL=${SOURCE}`)(
          requireModule,
          exports,
        )
      const App = exports.default!
      root.render(<App tables={now} />)
    } catch (error) {
      fail(error)
    }
  }
  const saved = JSON.parse(tables) as Tables | null
  if (saved) render(saved)
  addEventListener('drawroom:tables', (event) => render((event as CustomEvent<Tables>).detail))
}

Object.assign(window, { drawroomApp: { modules, start } })
