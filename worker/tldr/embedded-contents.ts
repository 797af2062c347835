import type { TLAsset, TLRecord } from '@tldraw/tlschema'
import { leanRecord } from '../../canvas/formats/lean-tldr.ts'
import type { ParsedRecord } from '../../canvas/formats/parse-tldr.ts'
import { cardFor, carriedBy } from '../../canvas/formats/stand-ins.ts'
import { mediaOf, withMedia } from '../../canvas/schema.ts'
import { type CardProps, labelOf } from '../../cards/record.ts'
import type { CardType } from '../../protocol/cards.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import { stageText } from '../cards/texts.ts'
import { inspectMedia } from '../uploads/inspect.ts'
import type { Uploads } from '../uploads/uploads.ts'

/** Bytes that may wait for the commit. Past them they are stored at once, though the file may yet be refused. */
const MOST_STAGED = 4_000_000

/** Moves what a drawing's records embed to R2: images and videos, and cards' files and long texts. */
export class EmbeddedContents {
  /** It has what is not stored yet. */
  uploads: Uploads
  private staged = 0
  /** By record id. An asset's address is null if its file is damaged. */
  private readonly addresses = new Map<unknown, string | null>()
  private readonly cards = new Map<
    unknown,
    { type: CardType; props: Omit<CardProps, 'w' | 'h'>; isRelabelled: boolean }
  >()

  constructor(private readonly newUploads: () => Uploads) {
    this.uploads = newUploads()
  }

  /** Returns the record without its contents. */
  async takeFrom({ record, files }: ParsedRecord): Promise<Record<string, unknown>> {
    const lean = leanRecord(record)
    this.cards.delete(record.id)
    this.addresses.delete(record.id)
    if (files.size > 0 && [...files.keys()].some((address) => JSON.stringify(lean).includes(address)))
      throw new Problem(
        'too_large',
        `A record is ${LIMITS.recordBytes / 1024} KB at most. Nothing was imported.`,
      )
    if (lean === record) return lean

    const bytesAt = async (address: string): Promise<Uint8Array | undefined> =>
      files.has(address)
        ? files.get(address)
        : address.startsWith('data:')
          ? this.uploads.bytesAt(address)
          : undefined
    // Copies, since a string that was cut from a longer one keeps all of that in memory.
    const id = structuredClone(record.id)
    const found = carriedBy(record)
    if (found) {
      const { type, text, file, label: _label, ...props } = found.carried
      const bytes = await bytesAt(file)
      const kept = {
        ...props,
        ...(await stageText(this.uploads, text)),
        file: bytes ? await this.uploads.stageAny(bytes) : '',
      }
      this.cards.set(id, structuredClone({ type, props: kept, isRelabelled: found.isRelabelled }))
      this.staged += text.length + (bytes?.length ?? 0)
    } else {
      const address = String(mediaOf(record as unknown as TLAsset))
      if (address.startsWith('data:'))
        this.addresses.set(
          id,
          await this.stageMedia(await bytesAt(address), files.has(address) ? undefined : address),
        )
    }

    if (this.staged > MOST_STAGED) {
      await this.uploads.store()
      ;[this.uploads, this.staged] = [this.newUploads(), 0]
    }
    return lean
  }

  /** Gives a record that has been read and checked the addresses of its contents, or makes it the card that it stood for. */
  async restore(record: TLRecord, repairs: string[]): Promise<TLRecord> {
    if (record.typeName === 'asset') return this.restoreAsset(record, repairs)
    if (record.typeName !== 'shape') return record
    const found = this.cards.get(record.id)
    if (record.meta.drawroomCard)
      repairs.push(`the card in ${quote(record.id, 60)} is damaged → it stays a plain shape`)
    if (!found || record.type !== 'geo') return record
    const card = cardFor(record, found.type, found.props)
    if (found.isRelabelled)
      repairs.push(
        `the rectangle of the card ${quote(labelOf(card), 60)} was relabelled in another program → the card has its own text`,
      )
    return card
  }

  private async restoreAsset(asset: TLAsset, repairs: string[]): Promise<TLRecord> {
    const given = mediaOf(asset) ?? ''
    if (!/^(data|asset):/.test(given)) return asset
    // Another program's drawing still has its images in its records.
    const address = this.addresses.has(asset.id)
      ? this.addresses.get(asset.id)!
      : await this.stageMedia(await this.uploads.bytesAt(given), given)
    if (!address) {
      const name = quote('name' in asset.props ? asset.props.name : asset.props.title, 60)
      repairs.push(
        `the ${asset.type} ${name} ${given.startsWith('data:') ? 'is damaged' : 'is not in the file'} → an empty placeholder`,
      )
    }
    return withMedia(asset, address)
  }

  /** A short data URL in a format that we do not know stays in its record, since a browser may show it. */
  private async stageMedia(
    bytes: Uint8Array | undefined,
    dataUrl: string | undefined,
  ): Promise<string | null> {
    if (!bytes) return null
    if (!(await inspectMedia(bytes)))
      return dataUrl && dataUrl.length < LIMITS.recordBytes / 2 ? dataUrl : null
    this.staged += bytes.length
    return (await this.uploads.stageMedia(bytes)).src
  }
}
