import { html, raw } from 'hono/html'
import { modeOf } from '../../cards/palette.ts'
import type { Tour } from '../../protocol/operations/tours.ts'
import { type Theme, THEMES } from '../../protocol/themes.ts'
import STYLE from './style.txt'
import VIEWER from './viewer.txt'

/** Marks where a page's picture goes. No text in the page can hold it, since `<` is escaped. */
const PICTURE = '<!--picture-->'

export interface Standalone {
  title: string
  theme: Theme
  pages: { id: string; name: string; svg: Uint8Array }[]
  tours: Tour[]
}

/** The parts of one file that needs no server. Its policy lets only our own script run, and lets nothing be fetched. */
export async function standalonePage({ title, theme, pages, tours }: Standalone): Promise<Uint8Array[]> {
  const hash = new Uint8Array(
    await crypto.subtle.digest('SHA-256', new TextEncoder().encode(VIEWER)),
  ).toBase64()
  const policy = `default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; script-src 'sha256-${hash}'; base-uri 'none'`
  const { canvas, panel, ink } = THEMES[theme]
  const colors = `color-scheme: ${modeOf(theme)}; --canvas: ${canvas}; --panel: ${panel}; color: ${ink}`
  const stopsOf = ({ stops }: Tour): string =>
    JSON.stringify(
      stops.map(({ page, area, text }) => ({ page: pages.findIndex(({ id }) => id === page), area, text })),
    )
  // The script's hash must hold, so no formatter may touch what is round it.
  const script = raw(`<script>${VIEWER}</script>`)
  // Each page is in a template, as the pictures have the same ids in them.
  const markup = String(
    await html`<!doctype html>
      <html lang="en" style="${colors}">
        <head>
          <meta charset="utf-8" />
          <meta http-equiv="content-security-policy" content="${policy}" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <title>${title}</title>
          ${raw(`<style>${STYLE}</style>`)}
        </head>
        <body>
          <main id="stage" role="img" aria-label="${title}">
            ${pages.length === 0 ? 'This board is empty.' : ''}
          </main>
          <header>
            <h1 dir="auto" title="${title}">${title}</h1>
            <select id="page" aria-label="Page" ${pages.length > 1 ? '' : 'hidden'}>
              ${pages.map(({ name }) => html`<option>${name}</option>`)}
            </select>
            <select id="tour" aria-label="Tour" ${tours.length > 1 ? '' : 'hidden'}>
              ${tours.map((tour) => html`<option value="${stopsOf(tour)}">${tour.name}</option>`)}
            </select>
            <button id="present" ${tours.length > 0 ? '' : 'hidden'}>Present</button>
          </header>
          <nav aria-label="Zoom" ${pages.length > 0 ? '' : 'hidden'}>
            <button id="out" aria-label="Zoom out">−</button>
            <button id="fit">Fit</button>
            <button id="in" aria-label="Zoom in">+</button>
          </nav>
          <footer hidden>
            <p id="caption" dir="auto" aria-live="polite"></p>
            <button id="back">Back</button>
            <span id="count"></span>
            <button id="next">Next</button>
            <button id="end">End</button>
          </footer>
          ${pages.map(() => html`<template>${raw(PICTURE)}</template>`)} ${pages.length > 0 ? script : ''}
        </body>
      </html>`,
  )
  return markup
    .split(PICTURE)
    .flatMap((text, i) => [new TextEncoder().encode(text), ...(pages[i] ? [pages[i].svg] : [])])
}
