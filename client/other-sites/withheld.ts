import {
  AssetRecordType,
  type Editor,
  type EmbedShapeUtil,
  getHashForString,
  type TLAsset,
  type TLShape,
} from 'tldraw'
import { AllowedList } from '../../cards/view/allowed-list.ts'

/** The hosts that this reader has allowed, and the exact addresses that they added themselves. */
export const allowedSites = new AllowedList('drawroom-allowed-sites')

export const LOADING_TYPES = ['image', 'video', 'bookmark', 'embed'] as const

/** The host of an external address that the reader has not allowed, or undefined if it may load. */
export function withheldSite(address: string | null): string | undefined {
  const url = address ? URL.parse(address, location.href) : null
  if (!url || !/^https?:$/.test(url.protocol) || url.origin === location.origin) return undefined
  return allowedSites.has(url.host) || allowedSites.has(url.href) ? undefined : url.host
}

/** Allows these exact addresses but not their whole sites, from which someone else could add a picture. */
export const allowAddresses = (addresses: (string | null)[]): void =>
  allowedSites.add(addresses.filter(withheldSite).map((address) => new URL(address!, location.href).href))

export const addressesIn = (asset: TLAsset): (string | null)[] =>
  asset.type === 'bookmark' ? [asset.props.image, asset.props.favicon] : [asset.props.src]

export const embeddedAddress = (editor: Editor, url: string): string =>
  editor.getShapeUtil<EmbedShapeUtil>('embed').getEmbedDefinition(url)?.embedUrl ?? url

export function assetOf(editor: Editor, shape: TLShape): TLAsset | undefined {
  // For a bookmark with no `assetId`, tldraw uses the asset whose id is a hash of its URL.
  if (shape.type === 'bookmark')
    return editor.getAsset(shape.props.assetId ?? AssetRecordType.createId(getHashForString(shape.props.url)))
  return 'assetId' in shape.props && shape.props.assetId ? editor.getAsset(shape.props.assetId) : undefined
}

/** The sites that have to be allowed before this shape is shown. */
export function withheldSitesOf(editor: Editor, shape: TLShape): string[] {
  const asset = assetOf(editor, shape)
  const addresses = shape.type === 'embed' ? [embeddedAddress(editor, shape.props.url)] : []
  // Nothing ties an asset's type to its shape's, and an image would load a bookmark's `src`.
  if (asset)
    addresses.push(
      ...(shape.type === 'bookmark' ? addressesIn(asset) : [asset.props.src]).map((each) => each ?? ''),
    )
  return [...new Set(addresses.flatMap((address) => withheldSite(address) ?? []))]
}
