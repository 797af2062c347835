export type FromFrame =
  | { type: 'loaded' }
  | { type: 'height'; content: number; frame: number }
  | { type: 'blocked'; address: string }
  | { type: 'link'; href: string }
  | { type: 'error'; message: string }
  | { type: 'picture'; picture: Blob }
  | { type: 'action'; n: number; action: 'message' | 'task' | 'ask'; text: string; options?: string[] }

export type ToFrame =
  | { type: 'capture'; library: string }
  | { type: 'tables'; tables: object }
  | { type: 'settled'; n: number; value?: string; error?: string }

interface Library {
  htmlToImage: { toBlob(node: HTMLElement, options: object): Promise<Blob> }
}

/**
 * Runs inside the sandbox, before the page. It goes there as text, so it may refer to nothing outside itself.
 * The page can tamper with all of it: the tab trusts nothing that comes over the port.
 */
export function inFrame(port: MessagePort, html: string, hasNetwork: boolean): void {
  const post = (message: FromFrame): void => port.postMessage(message)
  const waiting: PromiseWithResolvers<string | undefined>[] = []
  const sender =
    (action: 'message' | 'task' | 'ask') =>
    (text: string, options?: string[]): Promise<string | undefined> => {
      const n = waiting.push(Promise.withResolvers()) - 1
      post({ type: 'action', n, action, text, options })
      return waiting[n]!.promise
    }
  Object.assign(window, {
    drawroom: { message: sender('message'), task: sender('task'), ask: sender('ask') },
  })

  // A sandboxed frame has no storage, and many pages crash on that. This fake lasts as long as the frame.
  for (const name of ['localStorage', 'sessionStorage']) {
    const items = new Map<string, string>()
    const value = {
      getItem: (key: string) => items.get(key) ?? null,
      setItem: (key: string, item: unknown) => void items.set(key, String(item)),
      removeItem: (key: string) => void items.delete(key),
      clear: () => items.clear(),
    }
    Object.defineProperty(window, name, { value })
  }

  // Only some browsers let a header block WebRTC. Elsewhere this stops an ordinary page, but not a determined
  // one.
  if (!hasNetwork)
    for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection']) Reflect.deleteProperty(window, name)

  port.onmessage = async ({ data }: MessageEvent<ToFrame>) => {
    if (data.type === 'settled')
      return data.error
        ? waiting[data.n]?.reject(new DOMException(data.error, 'DrawroomRefusal'))
        : waiting[data.n]?.resolve(data.value)
    if (data.type === 'tables')
      return void dispatchEvent(new CustomEvent('drawroom:tables', { detail: data.tables }))
    document.head.append(Object.assign(document.createElement('script'), { text: data.library }))
    // The body's colour fills a window, but not a picture of the root.
    const colours = [document.documentElement, document.body].map(
      (element) => getComputedStyle(element).backgroundColor,
    )
    const backgroundColor = colours.find((colour) => colour !== 'rgba(0, 0, 0, 0)') ?? 'white'
    const options = {
      width: innerWidth,
      height: innerHeight,
      pixelRatio: 1.5,
      skipFonts: true,
      backgroundColor,
      onImageErrorHandler() {},
    }
    await (window as unknown as Library).htmlToImage.toBlob(document.documentElement, options).then(
      (picture) => post({ type: 'picture', picture }),
      () => {},
    )
  }

  // Opening the document drops the listeners that were added before.
  document.open()
  const measure = (): void =>
    post({ type: 'height', content: document.documentElement.scrollHeight, frame: innerHeight })
  addEventListener('resize', measure)
  addEventListener('drawroom:error', (event) =>
    post({ type: 'error', message: (event as CustomEvent<string>).detail }),
  )
  addEventListener('securitypolicyviolation', ({ blockedURI }) =>
    post({ type: 'blocked', address: blockedURI }),
  )
  addEventListener('load', () => {
    new ResizeObserver(measure).observe(document.body ?? document.documentElement)
    post({ type: 'loaded' })
  })
  addEventListener('click', (event) => {
    const link = (event.target as Element).closest?.('a[href]')
    const href = link?.getAttribute('href') ?? '#'
    if (event.defaultPrevented || /^(#|javascript:)/i.test(href)) return
    event.preventDefault()
    post({ type: 'link', href })
  })
  // Without the base, a link to `#part` would lead to the shell's address.
  document.write(`<!doctype html><base href="about:srcdoc">${html}`)
  document.close()
}
