import { existsSync } from 'node:fs'
import { type PlaywrightTestConfig, test } from '@playwright/test'

const INSTALLS = [
  '/usr/bin/firefox-esr',
  '/usr/bin/firefox',
  '/Applications/Firefox.app/Contents/MacOS/firefox',
  'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
]

export const isFirefox = process.env.BROWSER === 'firefox'

/** The browser tests that run in Firefox. */
export const MAIN_TESTS =
  '{agent-edits,appearance,cards,content,data-cards,library,offline,place,shapes,steering,taking-back,together}.spec.ts'

/** Firefox's reports of its own error page, and of unpdf's test for WebAssembly, which it does without. */
export const HARMLESS = /“default-src chrome:”|blocked WebAssembly/

/** In Firefox, a test ends here as skipped. What came before has still been checked. */
export const needsChromium = (what: string) =>
  test.skip(isFirefox, `Playwright cannot ${what} in a stock Firefox.`)

/**
 * Drives a stock Firefox by WebDriver BiDi. Playwright 1.65 and 1.66 cannot: they begin with
 * `emulation.setMediaFeaturesOverride`, which Firefox 157 does not have.
 */
export function firefoxOptions(): PlaywrightTestConfig['use'] {
  const executablePath = process.env.FIREFOX_PATH ?? INSTALLS.find((path) => existsSync(path))
  if (!executablePath)
    throw new Error('Install Firefox (on Debian: sudo apt-get install firefox-esr), or set FIREFOX_PATH.')
  return {
    browserName: 'firefox',
    channel: 'moz-firefox',
    launchOptions: {
      executablePath,
      firefoxUserPrefs: {
        // No page reaches another machine.
        'network.proxy.type': 0,
        'network.dns.disabled': true,
        // Firefox has no permission for the clipboard to grant.
        'dom.events.testing.asyncClipboard': true,
      },
    },
  }
}

/** Over BiDi, Playwright fills a field by setting its `value`, which React takes for no change. This types it in. */
export function insertTextAsTyped() {
  function insert(text: string) {
    if (document.activeElement instanceof HTMLIFrameElement) return document.activeElement
    document.execCommand('insertText', false, text)
    return undefined
  }
  Object.defineProperty(window, '__pw_bidiInsertText', { get: () => insert, set() {} })
}
