import { Fragment, type ReactNode } from 'react'
import {
  type GeoShapeUtilDisplayValues,
  getColorValue,
  PathBuilder,
  type TLGeoShape,
  type TLThemeColors,
} from 'tldraw'
import { contrastOf, isDark } from '../../cards/contrast.ts'
import { isAddedHead } from '../../protocol/vocabulary.ts'
import { HEAD_ART } from '../arrows/heads.ts'
import { fillFor } from '../colors.ts'
import { bandOpacityOf } from '../label-colors.ts'
import type { LoadedJson } from '../icons/files.ts'
import { iconPicture } from '../icons/icon-picture.tsx'
import type { Content, Swatch } from './content.ts'
import { formOf } from './forms.ts'

interface Ink {
  look: GeoShapeUtilDisplayValues
  colors: TLThemeColors
  loaded: LoadedJson
}

/** With less contrast than this on the fill, the outline's colour gives way to the label's. */
const VISIBLE = 2
const RADIUS = 6

const backgroundOf = ({ fillColor }: { fillColor: string }, colors: TLThemeColors): string =>
  fillColor === 'transparent' ? colors.background : fillColor

function swatchPicture(
  { box: { x, y, w, h }, color = 'black', dash, head }: Swatch,
  colors: TLThemeColors,
): ReactNode {
  const stroke = getColorValue(colors, color, 'solid')
  const fill = fillFor(color) === 'semi' ? colors.solid : getColorValue(colors, color, 'semi')
  if (!dash && !head)
    return <rect x={x} y={y} width={w} height={h} rx={3} fill={fill} stroke={stroke} strokeWidth={2} />
  const { lines, body, inset = 0 } = HEAD_ART[head ?? 'none']
  const line = new PathBuilder().moveTo(inset, 0).lineTo(w, 0)
  return (
    <g transform={`translate(${x + w} ${y + h / 2}) rotate(180)`} stroke={stroke} strokeWidth={2} fill="none">
      {line.toSvg({ style: dash ?? 'solid', strokeWidth: 2, randomSeed: '' })}
      {lines && <path d={lines} />}
      {body && <path d={body} fill={isAddedHead(head) ? colors.solid : stroke} />}
    </g>
  )
}

/** All of a shape's content but its text, before the shape's `scale`. */
export function contentPicture(
  shape: TLGeoShape,
  { icons, rules, lines = [], swatches }: Content,
  { look, colors, loaded }: Ink,
): ReactNode {
  const background = backgroundOf(look, colors)
  const color = contrastOf(background, look.strokeColor) >= VISIBLE ? look.strokeColor : look.labelColor
  const w = shape.props.w / shape.props.scale
  const [band] = formOf(shape) === 'entity' ? rules : []
  return (
    <>
      {band && (
        <path
          d={`M0 ${band}V${RADIUS}Q0 0 ${RADIUS} 0H${w - RADIUS}Q${w} 0 ${w} ${RADIUS}V${band}Z`}
          fill={look.strokeColor}
          fillOpacity={bandOpacityOf(colors, shape.props)}
        />
      )}
      {rules.length > 0 && (
        <path d={rules.map((y) => `M0 ${y}H${w}`).join('')} stroke={color} strokeWidth={1} />
      )}
      {lines.map(({ d, width }, i) => (
        <path key={i} d={d} fill="none" stroke={color} strokeWidth={width} />
      ))}
      {swatches.map((swatch, i) => (
        <Fragment key={i}>{swatchPicture(swatch, colors)}</Fragment>
      ))}
      {icons.map(({ name, box }, i) => (
        <Fragment key={i}>{iconPicture(name, box, { loaded, color, isOnDark: isDark(background) })}</Fragment>
      ))}
    </>
  )
}
