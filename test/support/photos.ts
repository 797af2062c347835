import sharp, { type Sharp } from 'sharp'

/** An image with about as much detail as a photo, in any format that sharp writes. Each one is different. */
export async function photo(width: number, height: number): Promise<Sharp> {
  const noise = { type: 'gaussian', mean: 128, sigma: 60 } as const
  const coarse = {
    width: Math.ceil(width / 8),
    height: Math.ceil(height / 8),
    channels: 3,
    background: 'grey',
    noise,
  } as const
  return sharp(await sharp({ create: coarse }).png().toBuffer()).resize(width, height)
}
