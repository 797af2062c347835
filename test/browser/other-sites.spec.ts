import { createSocket } from 'node:dgram'
import { once } from 'node:events'
import { createServer } from 'node:net'
import { expectAccessible } from './support/axe.ts'
import { pageIn, shapeIn } from './support/canvas.ts'
import { expect, open, test } from './support/fixtures.ts'

/** Another site, on loopback. It counts connections and datagrams, and so needs no certificate. */
async function listen() {
  const site = { host: '', contacts: 0, [Symbol.dispose]: () => void (tcp.close(), udp.close()) }
  const tcp = createServer((socket) => (site.contacts++, socket.destroy()))
  await once(tcp.listen(0, '127.0.0.1'), 'listening')
  const udp = createSocket('udp4', () => site.contacts++).bind(tcp.address().port, '127.0.0.1')
  site.host = `127.0.0.1:${tcp.address().port}`
  return site
}

const pageThatLoads = (host) => `<h1>Loader</h1><a href="#end">To the end</a><p id="end">End</p>
  <img alt="" src="https://${host}/image"><iframe title="Inner" src="https://${host}/frame"></iframe>
  ${['stylesheet', 'prefetch', 'preconnect', 'dns-prefetch'].map((rel) => `<link rel="${rel}" href="https://${host}">`).join('')}
  <script>
    const ways = [
      () => fetch('https://${host}'),
      () => new WebSocket('wss://${host}'),
      () => navigator.sendBeacon('https://${host}'),
      () => new WebTransport('https://${host}').closed,
      () => {
        const peer = new RTCPeerConnection({ iceServers: [{ urls: 'stun:${host}' }] })
        peer.createDataChannel('')
        return peer.setLocalDescription()
      },
    ]
    for (const way of ways) Promise.try(way).catch(() => {})
  </script>`

test('no other site hears of a reader until they allow it, and they can take that back', async ({
  person,
  board,
  agent,
}) => {
  using pages = await listen()
  using media = await listen()
  using never = await listen()
  const html = (id, text, x, y) => ({ id, type: 'html', text, x, y, w: 380, h: 200 })
  await board.draw({
    shapes: [
      html('loads', pageThatLoads(pages.host), 0, 0),
      html('leaves', `<script>location = 'https://${never.host}'</script>`, 400, 0),
      html('refreshes', `<meta http-equiv="refresh" content="0;url=https://${never.host}">`, 800, 0),
      { id: 'image', type: 'image', src: `https://${media.host}/a.png`, x: 0, y: 240, w: 200, h: 120 },
      { id: 'diagram', type: 'mermaid', text: 'pie\n"a": 1', x: 1000, y: 240, w: 180, h: 120 },
    ],
  })
  const tab = await open(await person({ expected: /127\.0\.0\.1|Content Security Policy/ }), board)
  const offerOn = (id) => shapeIn(tab, id).getByRole('alert')
  const notice = tab.getByRole('region', { name: 'Content from other sites' })

  await test.step('nothing loads, whoever else put it there', async () => {
    await tab.evaluate((site) => {
      const { editor } = window
      const bookmark = {
        src: site,
        title: 'The guide',
        description: '',
        image: `${site}/b`,
        favicon: `${site}/f`,
      }
      const video = { src: `${site}/v`, name: '', w: 1, h: 1, mimeType: 'video/mp4', isAnimated: true }
      editor.store.mergeRemoteChanges(() => {
        editor.createAssets([
          { id: 'asset:b', typeName: 'asset', type: 'bookmark', props: bookmark, meta: {} },
          { id: 'asset:v', typeName: 'asset', type: 'video', props: video, meta: {} },
        ])
        editor.createShapes([
          { type: 'video', x: 220, y: 240, props: { assetId: 'asset:v', w: 160 } },
          { type: 'bookmark', x: 400, y: 240, props: { assetId: 'asset:b', url: site } },
          { type: 'embed', x: 720, y: 240, props: { url: site, w: 200, h: 200 } },
        ])
      })
      editor.setCamera({ x: 40, y: 170, z: 1 })
    }, `https://${media.host}`)
    await expect(tab.locator('.withheld')).toHaveCount(4)
    await expect(notice).toContainText(media.host)
    await expect(offerOn('loads')).toContainText(pages.host)
    for (const id of ['leaves', 'refreshes']) await expect(offerOn(id)).toContainText(never.host)
    await tab.evaluate(() => window.editor.getSvgString([...window.editor.getCurrentPageShapeIds()]))
    for (const format of ['svg', 'html'])
      expect(await (await agent('export', { board: board.id, format })).text()).not.toMatch(
        /(<image[^>]*href|src)="https/,
      )
    await expectAccessible(tab, ['.sites-notice', '.card-banner', '.withheld'])
    expect([pages.contacts, media.contacts]).toEqual([0, 0])
  })

  await test.step('a diagram that no server has checked loads no picture', async () => {
    const address = `https://${never.host}/icon`
    for (const [fault, text] of Object.entries({
      '"img"': `flowchart LR\na@{ img: "${address}" }`,
      '"icon"': `sequenceDiagram\nparticipant a\nproperties a: {"icon": "${address}"}`,
    })) {
      await tab.evaluate((props) => void window.editor.updateShape({ id: 'shape:diagram', props }), { text })
      await expect(shapeIn(tab, 'diagram').getByRole('alert')).toContainText(fault)
    }
  })

  await test.step('a page is allowed by its exact text', async () => {
    await offerOn('loads').getByRole('button', { name: 'Allow loading' }).dblclick()
    await expect.poll(() => pages.contacts).toBeGreaterThan(0)
    await board.draw({ shapes: [{ id: 'loads', text: pageThatLoads(never.host) }] })
    await expect(offerOn('loads')).toContainText(never.host)
    await offerOn('loads').getByRole('button', { name: 'Not now' }).click()
    const page = pageIn(shapeIn(tab, 'loads'))
    await page.getByRole('link').dispatchEvent('click')
    await expect(page.locator(':target')).toHaveText('End')
    await board.draw({ shapes: [{ id: 'loads', text: pageThatLoads(pages.host) }] })
    await tab.evaluate(() => void window.editor.select('shape:loads'))
    await tab.getByRole('button', { name: 'Stop it loading' }).click()
    await expect(offerOn('loads')).toContainText(pages.host)
  })

  await test.step("a site is allowed in the reader's browser, until they stop it", async () => {
    expect(media.contacts).toBe(0)
    await notice.getByRole('button', { name: 'Allow loading' }).click()
    await expect(tab.locator('.withheld')).toHaveCount(0)
    await expect.poll(() => media.contacts).toBeGreaterThan(0)
    expect(await tab.evaluate(() => localStorage['drawroom-allowed-sites'])).toContain(media.host)
    await tab.getByRole('button', { name: 'Menu', exact: true }).click()
    await tab.getByRole('menuitem', { name: 'Stop loading from other sites' }).click()
    await expect(tab.locator('.withheld')).toHaveCount(4)
  })
  expect(never.contacts).toBe(0)
})
