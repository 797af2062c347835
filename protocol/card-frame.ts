/** The empty page that an html card is written into, and what its frame may do. Its origin is nobody's. */
export const CARD_FRAME = { path: '/card-frame', sandbox: 'allow-scripts allow-forms allow-pointer-lock' }

/** A frame's policy is in its headers, so a page that may use the network has a frame at another address. */
export const cardFrameAddress = (hasNetwork: boolean): string =>
  `${CARD_FRAME.path}?network=${hasNetwork ? 'https' : 'none'}`
