import { Hono } from 'hono'
import { CARD_FRAME } from '../../protocol/card-frame.ts'
import type { App } from '../env.ts'
import { embeddersOf } from '../access/framing.ts'

/**
 * The tab hands the shell its page, so it needs no cookie and holds nothing of any board. The page runs in an
 * inner frame, because only the policy of a frame's parent can stop the frame from navigating to another site.
 * The inner frame inherits the shell's policies, and has an origin of its own, so it cannot script the shell.
 */
const SHELL = `<!doctype html>
<style>iframe { position: fixed; inset: 0; width: 100%; height: 100%; border: 0 }</style>
<body><script>
onmessage = ({ source, data, ports: [pagePort, shellPort] }) => {
  if (source !== parent) return
  onmessage = null
  addEventListener('securitypolicyviolation', ({ blockedURI }) =>
    shellPort.postMessage({ type: 'blocked', address: blockedURI }))
  const frame = document.createElement('iframe')
  frame.title = data.title
  frame.srcdoc = \`<script>onmessage = ({ source, data, ports }) => {
    if (source !== parent) return
    onmessage = null
    ;(0, eval)(data.start)(ports[0], data.html, data.hasNetwork)
  }<\\/script>\`
  frame.addEventListener('load', () => frame.contentWindow.postMessage(data, '*', [pagePort]), { once: true })
  document.body.append(frame)
}
</script>`

export const frameRoute = new Hono<App>().get(CARD_FRAME.path, (c) => {
  const hasNetwork = c.req.query('network') === 'https'
  const policy = [
    // The sandbox is in the header too, so it holds however the page is opened.
    `sandbox ${CARD_FRAME.sandbox}`,
    // Plain HTTP would reach a private network.
    `default-src ${hasNetwork ? 'https: wss: ' : ''}data: blob: 'unsafe-inline' 'unsafe-eval'`,
    "form-action 'none'",
    `frame-ancestors ${embeddersOf(c.env).join(' ')}`,
  ]
  return c.html(SHELL, 200, {
    'content-security-policy': policy.join('; '),
    // A Content Security Policy does not cover WebRTC, preconnect or DNS prefetch.
    ...(!hasNetwork && { 'connection-allowlist': '(); webrtc=block', 'x-dns-prefetch-control': 'off' }),
    'referrer-policy': 'no-referrer',
    'cache-control': 'max-age=3600',
  })
})
