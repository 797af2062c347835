/** The CSS families in /fonts/fallback.css. A page that puts them after tldraw's own sets text as the server measures it. */
export const FALLBACK_FAMILY = { text: 'drawroom_fallback', emoji: 'drawroom_emoji' }
