/** The empty page that an html card is written into, and what its frame may do. Its origin is nobody's. */
export const CARD_FRAME = { path: '/card-frame', sandbox: 'allow-scripts allow-forms allow-pointer-lock' }
