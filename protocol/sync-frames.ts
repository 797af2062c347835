/** UTF-16 units in a frame, with room for its number. As UTF-8 they are under 1 MB. */
const FRAME_LENGTH = 262_000

/**
 * A sync message as WebSocket frames: itself, or parts that start with the number of parts still to come.
 * tldraw's own `chunk` can cut an emoji in two, and a socket then sends each half as U+FFFD.
 */
export function framesOf(message: string): string[] {
  if (message.length <= FRAME_LENGTH) return [message]
  const parts: string[] = []
  for (let start = 0; start < message.length; start += parts.at(-1)!.length) {
    const cutsPair = message.codePointAt(start + FRAME_LENGTH - 1)! > 0xffff
    parts.push(message.slice(start, start + FRAME_LENGTH - Number(cutsPair)))
  }
  return parts.map((part, i) => `${parts.length - 1 - i}_${part}`)
}
