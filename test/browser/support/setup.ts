import { ensureChromium } from './chromium.ts'

export default function setup() {
  process.env.CHROMIUM_PATH = ensureChromium()
}
