import { allowClipboard } from './clipboard.ts'
import { readFileSync } from 'node:fs'
import { expect, type Page } from '@playwright/test'
import { fromRoot } from '../../../scripts/paths.ts'

export const referenceJob = (name: 'draw' | 'revise') =>
  JSON.parse(readFileSync(fromRoot(`test/fixtures/architecture/${name}.json`), 'utf8'))

/** A shape on the canvas, by the id that an agent knows it by. */
export const shapeIn = (page: Page, id: string) => page.locator(`.tl-shape[data-shape-id="shape:${id}"]`)

/** The page of the html card that is in `holder`. It runs in a frame within a frame. */
export const pageIn = (holder) => holder.frameLocator('.card-frame').frameLocator('iframe')

/** Replaces the text in a card's editor by keys. `fill` selects through the DOM, which CodeMirror may overwrite before it notices. */
export async function retype(source, text: string) {
  await source.press('ControlOrMeta+a')
  await source.page().keyboard.insertText(text)
}

export const toastIn = (page: Page) => page.locator('.tlui-toast__container')

export const nameOf = (page: Page) => page.evaluate(() => window.editor.user.getName())

export const cameraOf = (page: Page) => page.evaluate(() => window.editor.getCamera())

export const addBox = (page: Page, id: string, fields = {}) =>
  page.evaluate((shape) => void window.editor.createShape({ type: 'geo', ...shape }), {
    id: `shape:${id}`,
    ...fields,
  })

/** Where the middle of a shape is on the screen. */
export const middleOf = (page: Page, id: string) =>
  page.evaluate(
    (shape) => window.editor.pageToScreen(window.editor.getShapePageBounds(shape).center).toJson(),
    `shape:${id}`,
  )

export async function drag(page: Page, from: { x: number; y: number }, by: { x: number; y: number }) {
  await page.mouse.move(from.x, from.y)
  await page.mouse.down()
  await page.mouse.move(from.x + by.x, from.y + by.y, { steps: 4 })
  await page.mouse.up()
}

export async function drawRectangle(page: Page, at: { x: number; y: number }) {
  await page.getByTestId('tools.rectangle').click()
  await drag(page, at, { x: 120, y: 80 })
}

export async function rename(page: Page, name: string) {
  await page.getByRole('button', { name: 'People' }).click()
  await page.getByTestId('people-menu.change-name').click()
  await page.locator('.tlui-people-menu__user input').fill(name)
  await page.keyboard.press('Enter')
  await page.keyboard.press('Escape')
}

export async function goOffline(page: Page) {
  await page.context().setOffline(true)
  await expect(page.getByText('Offline.')).toBeVisible()
}

export async function expectNoCrash(page: Page) {
  await expect(page.locator('.tl-canvas')).toBeVisible()
  await expect(page.locator('.tl-shape-error-boundary')).toHaveCount(0)
}

/** Pastes as a person does, through the clipboard. `data` is by media type. */
export async function paste(page: Page, data: Record<string, string>) {
  await allowClipboard(page)
  await page.evaluate((items) => navigator.clipboard.write([new ClipboardItem(items)]), data)
  await page.keyboard.press('ControlOrMeta+v')
}

export const transferOf = (page, files) =>
  page.evaluateHandle((texts) => {
    const transfer = new DataTransfer()
    for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name))
    return transfer
  }, files)

export async function drop(page, files) {
  const dataTransfer = await transferOf(page, files)
  await page.locator('.tl-canvas').dispatchEvent('drop', { dataTransfer, clientX: 400, clientY: 300 })
}

/** Selects a shape that an agent has just drawn. tldraw would drop the selection of one that has not arrived. */
export const selectOnArrival = (page: Page, id: string) =>
  page.waitForFunction((shape) => window.editor.select(shape).getOnlySelectedShape(), `shape:${id}`)
