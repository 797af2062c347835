import type { ReactNode } from 'react'
import { DrawShapeUtil, type TLShapeUtilCanvasSvgDef, useEditor, useValue } from 'tldraw'

function RemadeWithTheme({ component: Definition }: Pick<TLShapeUtilCanvasSvgDef, 'component'>): ReactNode {
  const editor = useEditor()
  const paper = useValue('paper', () => editor.getCurrentTheme().colors.light.solid, [editor])
  return <Definition key={paper} />
}

/**
 * tldraw paints the hatching of the `pattern` fill once, on the paper of the theme that it starts with. It takes
 * the definition from the first util that has one, so this must come before our others.
 */
export class HatchingUtil extends DrawShapeUtil {
  override getCanvasSvgDefs(): TLShapeUtilCanvasSvgDef[] {
    return super
      .getCanvasSvgDefs()
      .map(({ key, component }) => ({ key, component: () => <RemadeWithTheme component={component} /> }))
  }
}
