/** Headers for a file made of users' content. Opened by itself, an SVG can then run nothing in our origin. */
export const INERT = {
  'content-security-policy':
    "sandbox; default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'",
  'x-content-type-options': 'nosniff',
}
