import type { ReactElement } from 'react'
import { grown, type Rect } from '../geometry.ts'
import { ICON_ID, type IconArt, type LoadedJson, shardOf } from './files.ts'
import { iconNamesOf } from './names.ts'

export interface IconInk {
  loaded: LoadedJson
  /** For an icon of one colour. */
  color: string
  isOnDark: boolean
}

const PLATE = { color: '#f4f4f5', margin: 0.1, radius: 0.18 }

/** Lucide's lines are drawn for 24 pixels. In an icon larger than this they are made thinner. */
const LARGE = 48

/** As an image, an icon can run nothing and fetch nothing, and its ids and styles stay its own. */
export function iconUrl({ svg }: IconArt, color: string, side: number): string {
  const isLineArt = svg.includes('stroke="currentColor"')
  const weighted = isLineArt && side > LARGE ? svg.replaceAll('stroke-width="2"', 'stroke-width="1.25"') : svg
  const bytes = new TextEncoder().encode(weighted.replaceAll('currentColor', color))
  return `data:image/svg+xml;base64,${btoa(String.fromCharCode(...bytes))}`
}

/** `name` is an id, or in a legend any loose name. Undefined while it loads, or if there is no such icon. */
export function artOf(name: string, loaded: LoadedJson): IconArt | undefined {
  const inShard = (id: string): IconArt | undefined => loaded<Record<string, IconArt>>(shardOf(id))?.[id]
  // An id needs no index, unless it is only a loose name that looks like one.
  if (ICON_ID.test(name) && (!loaded(shardOf(name)) || inShard(name))) return inShard(name)
  const id = iconNamesOf(loaded)?.find(name)
  return id ? inShard(id) : undefined
}

export function iconPicture(
  name: string,
  box: Rect,
  { loaded, color, isOnDark }: IconInk,
): ReactElement | undefined {
  const art = artOf(name, loaded)
  if (!art) return undefined
  const hasPlate = isOnDark && art.isDark
  const { x, y, w, h } = hasPlate ? grown(box, -PLATE.margin * box.w) : box
  return (
    <>
      {hasPlate && (
        <rect x={box.x} y={box.y} width={box.w} height={box.h} rx={PLATE.radius * box.w} fill={PLATE.color} />
      )}
      <image
        data-icon=""
        x={x}
        y={y}
        width={w}
        height={h}
        href={iconUrl(art, hasPlate ? 'black' : color, w)}
      />
    </>
  )
}
