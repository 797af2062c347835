export type Mode = 'local' | 'hosted'

/** What `GET /api/config` tells the page before anyone has signed in. tldraw's key is public by design. */
export interface Config {
  mode: Mode
  licenseKey?: string
  /** The host of the company's sign-in service, if one is set. */
  provider?: string
}
