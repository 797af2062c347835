import {
  BufferTarget,
  EncodedPacket,
  EncodedVideoPacketSource,
  Mp4OutputFormat,
  Output,
  WebMOutputFormat,
} from 'mediabunny'

/** A sound container round one frame that no decoder would take. The server reads only the container. */
export async function videoOf(format: 'webm' | 'mp4', codedWidth: number, codedHeight: number) {
  const target = new BufferTarget()
  const output = new Output({
    target,
    format: format === 'mp4' ? new Mp4OutputFormat() : new WebMOutputFormat(),
  })
  const source = new EncodedVideoPacketSource('vp8')
  output.addVideoTrack(source)
  await output.start()
  await source.add(new EncodedPacket(new Uint8Array(300), 'key', 0, 1), {
    decoderConfig: { codec: 'vp8', codedWidth, codedHeight },
  })
  await output.finalize()
  return Buffer.from(target.buffer!)
}
