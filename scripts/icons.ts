import { readdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { ICON_ID, ICON_INDEX, type IconArt, type IconIndex, shardOf } from '../shapes/icons/files.ts'
import { ICON_ALIASES } from './icon-aliases.ts'
import { fromRoot } from './paths.ts'

interface Icon extends IconArt {
  id: string
  aliases: string[]
}

interface IconifySet {
  icons: Record<string, { body: string; width?: number; height?: number }>
  aliases: Record<string, { parent: string }>
  width: number
  height: number
}

/** A few logos are whole illustrations, larger than the rest of their shard. */
const MOST_CHARACTERS = 60_000

/** Lucide's outlines of these would hide their real logos. */
const BRANDS =
  /\/(chrome|codepen|codesandbox|dribbble|facebook|figma|framer|git(hub|lab)|instagram|linkedin|slack|trello|twitch|twitter|youtube)$/

/** Infrastructure that the set of logos lacks. Each of these is CC0 in @thesvg/icons. */
const MORE_LOGOS = ['caddy', 'celery', 'cilium', 'istio', 'jaeger', 'minio', 'podman', 'traefik', 'trino']

async function iconifySet(set: string): Promise<Icon[]> {
  const file = fromRoot('node_modules/@iconify-json', set, 'icons.json')
  const { icons, aliases, ...size } = JSON.parse(await readFile(file, 'utf8')) as IconifySet
  const aliasesOf = Map.groupBy(Object.keys(aliases), (alias) => aliases[alias]!.parent)
  return Object.entries(icons).flatMap(([name, { body, width = size.width, height = size.height }]) =>
    // Where a logo has both a wordmark and a symbol, the symbol takes the plain name.
    icons[`${name}-icon`]
      ? []
      : {
          id: `${set}/${name.replace(/-icon$/, '')}`,
          aliases: aliasesOf.get(name) ?? [],
          svg: `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}">${body.replaceAll('xlink:href', 'href')}</svg>`,
          isDark: set === 'logos' || undefined,
        },
  )
}

/** The clouds' own service icons. AWS's services come before its groups, resources and categories. */
async function cloudIcons(): Promise<Icon[]> {
  const folder = fromRoot('node_modules/@thesvg/icons/dist')
  const rank = (file: string): number => ['group', 'res', 'cat'].indexOf(file.split('-')[1]!)
  const files = (await readdir(folder))
    .filter(
      (file) => /^(aws|k8s|gcp|azure)-.*\.js$/.test(file) || MORE_LOGOS.includes(file.replace(/\.js$/, '')),
    )
    .toSorted((a, b) => rank(a) - rank(b) || (a < b ? -1 : 1))
  return Promise.all(
    files.map(async (file) => {
      const { slug, svg, aliases } = (await import(pathToFileURL(join(folder, file)).href)) as {
        slug: string
        svg: string
        aliases: string[]
      }
      const isLogo = MORE_LOGOS.includes(slug)
      return {
        id: isLogo ? `logos/${slug}` : slug.replace(/-((group|res|cat)-)?((aws|amazon|azure)-)?/, '/'),
        // A resource's one-word alias, such as Gateway, says too little without its service.
        aliases: aliases.filter((alias) => !slug.startsWith('aws-res-') || alias.includes(' ')),
        svg: svg
          .replace(/<\?xml.*?\?>|<!--.*?-->|<(title|metadata)\b.*?<\/\1>/gs, '')
          .replace(/>\s+</g, '><')
          // Google's have a size but no view box, and so would not scale.
          .replace(/<svg(?![^>]*viewBox)/, '<svg viewBox="0 0 24 24"')
          .trim(),
        isDark: isLogo || /#(232f3[de]|242f3e)/i.test(svg) || undefined,
      }
    }),
  )
}

/** Writes the index of names, and the art in shards. */
export async function buildIcons(folder: string): Promise<void> {
  const logos = (await iconifySet('logos')).filter(({ id }) => !/^logos\/(aws|google-cloud)-/.test(id))
  const lucide = (await iconifySet('lucide')).filter(({ id }) => !BRANDS.test(id))
  const all = [...lucide, ...logos, ...(await cloudIcons())]
  const usable = all.filter(({ id, svg }) => ICON_ID.test(id) && svg.length <= MOST_CHARACTERS)
  const icons = [...Map.groupBy(usable, ({ id }) => id).values()].map(([first]) => first!)

  const missing = Object.keys(ICON_ALIASES).filter((id) => !icons.some((icon) => icon.id === id))
  if (missing.length > 0) throw new Error(`These icons have aliases, but are gone: ${missing.join(', ')}`)

  const index: IconIndex = icons.map(({ id, aliases }) => [
    id,
    ...(ICON_ALIASES[id]?.split(' ') ?? []),
    ...aliases,
  ])
  await writeFile(join(folder, ICON_INDEX), JSON.stringify(index))
  for (const [file, shard] of Map.groupBy(icons, ({ id }) => shardOf(id))) {
    const arts = shard.map(({ id, svg, isDark }) => [id, { svg, isDark }])
    await writeFile(join(folder, file), JSON.stringify(Object.fromEntries(arts)))
  }
}
