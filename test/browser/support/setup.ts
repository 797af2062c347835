import { ensureChromium } from './chromium.ts'
import { isFirefox } from './firefox.ts'

export default function setup() {
  if (!isFirefox) process.env.CHROMIUM_PATH = ensureChromium()
}
