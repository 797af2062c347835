export const BARE_BYTES = 'application/octet-stream'

/** R2 takes one write a second to a key, and refuses the rest. */
const WRITE_GAP = 1000
const WRITE_TRIES = 3

type Body = Uint8Array | Blob | string

/** Repeats a write that fails, once the key takes writes again. */
async function paced<T>(write: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await write()
    } catch (error) {
      if (tries === WRITE_TRIES) throw error
      await new Promise((resolve) => setTimeout(resolve, WRITE_GAP * (1 + Math.random() / 2)))
    }
  }
}

/** Stores an object in place of any that the key has. */
export async function putOver(bucket: R2Bucket, key: string, body: Body): Promise<void> {
  await paced(() => bucket.put(key, body))
}

/** Stores an object unless the key has one, and returns whichever is there. Of several writers at once, the first wins. */
export async function putIfNew(
  bucket: R2Bucket,
  key: string,
  body: Body,
  options?: R2PutOptions,
): Promise<R2Object> {
  const put = (): Promise<R2Object | null> =>
    bucket.put(key, body, { ...options, onlyIf: { etagDoesNotMatch: '*' } })
  let isFirst = true
  return (
    (await bucket.head(key)) ??
    paced(async () => {
      const theirs = isFirst ? null : await bucket.head(key)
      isFirst = false
      return theirs ?? (await put()) ?? (await bucket.head(key))!
    })
  )
}

export async function* objectsUnder(bucket: R2Bucket, prefix: string): AsyncGenerator<R2Object> {
  let cursor: string | undefined
  do {
    const page = await bucket.list({ prefix, cursor })
    yield* page.objects
    cursor = page.truncated ? page.cursor : undefined
  } while (cursor)
}

/** Removes up to a thousand objects, in two calls. Returns whether any may be left. */
export async function removeSomeUnder(bucket: R2Bucket, prefix: string): Promise<boolean> {
  const { objects, truncated } = await bucket.list({ prefix })
  if (objects.length > 0) await bucket.delete(objects.map(({ key }) => key))
  return truncated
}
