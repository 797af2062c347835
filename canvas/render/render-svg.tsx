import { Fragment, type ReactNode } from 'react'
import { renderToStaticMarkup } from 'react-dom/server.edge'
import {
  ContainerProvider,
  type Editor,
  EditorProvider,
  type SvgExportContext,
  type SvgExportDef,
} from 'tldraw'
import { modeOf } from '../../cards/palette.ts'
import type { CardShape } from '../../cards/record.ts'
import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { hrefOf } from '../../protocol/links.ts'
import type { Omission } from '../../protocol/omissions.ts'
import { Problem } from '../../protocol/problem.ts'
import type { Theme } from '../../protocol/themes.ts'
import { shownLinesOf } from '../../shapes/arrows/row-ends.ts'
import { canvasThemeOf } from '../../shapes/canvas-theme.ts'
import { lineHeightsOf } from '../cards/card-picture.tsx'
import { sourceOf } from '../editor/source.ts'
import { WorkingSet } from '../editor/working-set.ts'
import { contains, type Rect, union } from '../../shapes/geometry.ts'
import type { Entry } from '../outline/entry.ts'
import type { FaceStyle } from '../text/faces.ts'
import { type FontLoader, withFonts } from '../text/fonts.ts'
import { GlyphBudget } from './glyph-budget.ts'
import { marksPicture, type Marks } from './marks.tsx'
import { Omissions } from './omissions.ts'
import { type RenderContext, pictureOf, placeholder } from './shape-picture.tsx'
import { boundsOfPicture, type Subject } from './subject.ts'

/** Frame titles have their full size in a picture `from` pixels long, and shrink to `least` of it in smaller ones. */
const TITLES = { from: 1600, least: 0.85 }

/** Matches the per-render prefix of tldraw's hatch pattern id. It is removed, since shapes and defs render separately. */
const HATCHING_SCOPE = /(?<= id="| fill="url\(#)\w+?(?=hash_pattern_)/g

export interface PictureRequest extends Subject {
  theme: Theme
  images: Record<string, string>
  /** For a PNG, the images' bytes by their addresses. An SVG has data URLs. */
  files?: Record<string, Uint8Array>
  /** The assets whose own text has characters that no font has. */
  lackingLetters?: string[]
  cards: RenderContext['cards']
  /** The area to show; by default all of the shapes. */
  view?: Rect
  /** `false` leaves the page's colour out. */
  background?: boolean
  /** Shapes past `pictureBytes` are drawn as placeholders, where otherwise the picture is refused. */
  allowsPlaceholders?: boolean
  /** The web address that links to source lead to. */
  repository?: string
  marks?: Marks
}

export interface Drawing {
  bounds: Rect
  faces: FaceStyle[]
  omissions: Omission[]
  /** The SVG document, with `head` as its first children. */
  svg(head?: string): string
}

/**
 * Renders shapes as SVG. Pass `scale`, in pixels per page pixel, if the SVG will be rasterised.
 *
 * @example
 * const subject = subjectOf(source, entriesToShow(outline, pages, {}))
 * const markup = (await renderSvg({ ...subject, theme: 'light', images: {}, cards: {} }, fonts)).svg()
 */
export function renderSvg(request: PictureRequest, fonts: FontLoader, scale?: number): Promise<Drawing> {
  return withFonts(fonts, () =>
    WorkingSet.over(sourceOf(request.records), async (records) => {
      records.load(request.entries.map(({ id }) => id))
      const { editor } = records
      const shown = shownLinesOf(editor)
      const usual = editor.getCurrentTheme()
      try {
        editor.updateTheme(canvasThemeOf(request.theme))
        for (const { id, type } of request.entries) {
          const extras = request.cards[id]
          if (type === 'diff' && extras?.comments?.length)
            shown.set(id, await lineHeightsOf(editor.getShape<CardShape>(id)!, extras))
        }
        return await render(editor, request, new GlyphBudget(new Omissions(), scale))
      } finally {
        shown.clear()
        editor.updateTheme(usual)
      }
    }),
  )
}

async function render(
  editor: Editor,
  {
    entries,
    theme,
    images,
    lackingLetters,
    cards,
    view,
    background = true,
    allowsPlaceholders,
    repository,
    marks,
  }: PictureRequest,
  glyphBudget: GlyphBudget,
): Promise<Drawing> {
  const bounds = view ?? boundsOfPicture(entries)
  const definitions = new Map<string, SvgExportDef>()
  const context: SvgExportContext = {
    isDarkMode: modeOf(theme) === 'dark',
    colorMode: modeOf(theme),
    scale: 1,
    pixelRatio: null,
    addExportDef: (definition) => void definitions.set(definition.key, definition),
    waitUntil: () => {},
    resolveAssetUrl: async () => null,
  }
  const titleScale = Math.min(1, Math.max(TITLES.least, Math.max(bounds.w, bounds.h) / TITLES.from))
  const rendering: RenderContext = { editor, theme, context, images, cards, glyphBudget, titleScale }
  let part = 0
  const markupOf = (node: ReactNode): string =>
    renderToStaticMarkup(
      <EditorProvider editor={editor}>
        <ContainerProvider container={editor.getContainer()}>
          <svg>{node}</svg>
        </ContainerProvider>
      </EditorProvider>,
      { identifierPrefix: `p${part++}` },
    )
      .slice('<svg>'.length, -'</svg>'.length)
      .replace(HATCHING_SCOPE, '')

  const shapes: string[] = []
  let room = Object.values(images).reduce((sum, url) => sum + url.length, LIMITS.pictureBytes)
  for (const [i, entry] of entries.entries()) {
    const shape = editor.getShape(entry.id)!
    glyphBudget.omissions.shape = entry.name
    if (shape.type === 'image' && lackingLetters?.includes(shape.props.assetId!))
      glyphBudget.omissions.add('letters')
    try {
      const draw = room < 0 ? placeholder : pictureOf
      shapes.push(
        markupOf(linked(entry, repository, placed(editor, entry, i, await draw(rendering, shape, entry)))),
      )
    } catch {
      // One shape that tldraw cannot draw must not fail the whole picture.
      shapes.push(markupOf(placed(editor, entry, i, placeholder(rendering, shape, entry))))
    }
    if ((room -= shapes[i]!.length) < 0 && !allowsPlaceholders)
      throw new Problem(
        'too_large',
        `The shapes in one picture take ${megabytes(LIMITS.pictureBytes)} to draw at most. Give some ids, or a view.`,
      )
  }
  if (marks) shapes.push(markupOf(marksPicture(rendering, entries, marks)))

  const elements = await Promise.all(
    [...definitions.values()].map(async (definition) => definition.getElement()),
  )
  const defs = markupOf(
    <defs>
      {elements.map((element, key) => (
        <Fragment key={key}>{element}</Fragment>
      ))}
    </defs>,
  )

  const { x, y, w, h } = bounds
  const open = `<svg xmlns="http://www.w3.org/2000/svg" width="${w}" height="${h}" viewBox="${x} ${y} ${w} ${h}" stroke-linecap="round" stroke-linejoin="round">`
  const paper = background
    ? `<rect x="${x}" y="${y}" width="${w}" height="${h}" fill="${editor.getCurrentTheme().colors[context.colorMode].background}"/>`
    : ''
  return {
    bounds,
    faces: glyphBudget.faces,
    omissions: glyphBudget.omissions.all,
    svg: svgOf(open, `${defs}${paper}${shapes.join('\n')}</svg>`),
  }
}

/** A closure made in `render` would keep the editor in memory while the picture is rasterised. */
const svgOf =
  (open: string, rest: string): Drawing['svg'] =>
  (head = '') =>
    open + head + rest

/** A `[[board]]` has no address outside its server, so it is only named. */
function linked(
  { style: { link }, arrow }: Entry,
  repository: string | undefined,
  picture: ReactNode,
): ReactNode {
  if (!link) return picture
  return (
    <a
      href={hrefOf(String(link), repository)}
      target="_blank"
      rel="noreferrer"
      style={arrow ? undefined : { pointerEvents: 'all' }}
    >
      <title>{link}</title>
      {picture}
    </a>
  )
}

/** Puts a shape's picture in its place on the page, clipped if it sticks out of its frame. */
function placed(editor: Editor, entry: Entry, key: number, picture: ReactNode): ReactNode {
  const shape = editor.getShape(entry.id)!
  const scale = 'scale' in shape.props && shape.props.scale !== 1 ? ` scale(${shape.props.scale})` : ''
  const opacity = [shape, ...editor.getShapeAncestors(shape)].reduce(
    (product, each) => product * each.opacity,
    1,
  )
  const body = (
    <g
      transform={editor.getShapePageTransform(shape).toCssString() + scale}
      opacity={opacity < 1 ? opacity : undefined}
    >
      {picture}
    </g>
  )
  const mask = editor.getShapeMask(shape)
  const isUpright = mask?.every(({ x, y }, i) => x === mask.at(i - 1)!.x || y === mask.at(i - 1)!.y)
  if (!mask || (isUpright && contains(union(mask), entry))) return body
  return (
    <g clipPath={`url(#mask${key})`}>
      <clipPath id={`mask${key}`}>
        <polygon points={mask.map(({ x, y }) => `${x},${y}`).join(' ')} />
      </clipPath>
      {body}
    </g>
  )
}
