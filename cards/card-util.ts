import type { ReactNode } from 'react'
import { BaseBoxShapeUtil, type Editor, type TLAnyShapeUtilConstructor, type TLResizeInfo } from 'tldraw'
import { CARD_TYPES, type CardType } from '../protocol/cards.ts'
import { MEASURES } from './look.ts'
import { cardProps, type CardProps, type CardShape, defaultProps } from './record.ts'

/** A card's behaviour in any editor, including the headless one. The client's subclass adds rendering. */
export class CardUtil extends BaseBoxShapeUtil<CardShape> {
  static override props = cardProps

  override getDefaultProps(): CardProps {
    return defaultProps((this.constructor as typeof CardUtil).type as CardType)
  }

  override getText({ props: { title, text } }: CardShape): string {
    return title || text
  }

  override onResize(shape: CardShape, info: TLResizeInfo<CardShape>): CardShape {
    const resized = super.onResize(shape, info) as CardShape
    const fit = shape.props.fit && Math.abs(resized.props.h - shape.props.h) < 1
    return { ...resized, props: { ...resized.props, fit } }
  }

  override component(_shape: CardShape): ReactNode {
    return null
  }

  override getIndicatorPath({ props: { w, h } }: CardShape): Path2D {
    const path = new Path2D()
    path.roundRect(0, 0, w, h, MEASURES.radius)
    return path
  }
}

/** A shape util for each kind. */
export const utilsFrom = (Base: new (editor: Editor) => CardUtil): TLAnyShapeUtilConstructor[] =>
  CARD_TYPES.map(
    (type) =>
      class extends Base {
        static type = type
      },
  )
