import { Problem } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'

/** Each needs a decoder that the viewer would fetch from another site. */
const COMPRESSIONS: Record<string, string> = {
  KHR_draco_mesh_compression: 'Draco',
  EXT_meshopt_compression: 'Meshopt',
  KHR_meshopt_compression: 'Meshopt',
  KHR_texture_basisu: 'KTX2',
}

const MAGIC = 0x46546c67
const JSON_CHUNK = 0x4e4f534a
const HEADER = { file: 12, chunk: 8 }

const refusal = (detail: string): Problem => new Problem('bad_file', detail)

function jsonOf(bytes: Uint8Array): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const numberAt = (at: number): number => (at + 4 <= bytes.length ? view.getUint32(at, true) : NaN)
  if (numberAt(0) !== MAGIC || numberAt(4) !== 2)
    throw refusal('it is not a binary glTF 2.0 file. Export the model as .glb.')
  const texts: string[] = []
  let at = HEADER.file
  for (; at < numberAt(8) && at < bytes.length; at += HEADER.chunk + numberAt(at))
    if (numberAt(at + 4) === JSON_CHUNK)
      texts.push(
        new TextDecoder().decode(bytes.subarray(at + HEADER.chunk, at + HEADER.chunk + numberAt(at))),
      )
  if (at !== numberAt(8) || at > bytes.length || texts.length !== 1)
    throw refusal('the .glb file is damaged or cut short.')
  return texts[0]!
}

/** Checks that a `.glb` file is whole, and needs nothing outside itself. Returns its number of meshes. */
export function checkGlb(bytes: Uint8Array): number {
  function check(key: string, value: unknown): unknown {
    if (key === 'uri' && !(typeof value === 'string' && value.startsWith('data:')))
      throw refusal(
        `it refers to another file, ${quote(String(value), 80)}. Export it with its textures and buffers embedded.`,
      )
    const extension = [key, value].find(
      (name) => typeof name === 'string' && Object.hasOwn(COMPRESSIONS, name),
    )
    if (extension)
      throw refusal(`it is compressed with ${COMPRESSIONS[extension as string]}. Export it without that.`)
    return value
  }
  const json = jsonOf(bytes)
  try {
    return (JSON.parse(json, check) as { meshes?: unknown[] }).meshes?.length ?? 0
  } catch (error) {
    throw error instanceof Problem ? error : refusal('the .glb file is damaged: its JSON does not parse.')
  }
}
