import type { ReactNode } from 'react'
import {
  type Editor,
  type TLFrameShape,
  type TLGeoShape,
  type TLImageShape,
  type TLShape,
  useDialogs,
  useEditor,
} from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import { FORMS, type FormType } from '../../protocol/vocabulary.ts'
import { fillFor } from '../../shapes/colors.ts'
import { detailsOf } from '../../shapes/details.ts'
import { FORM_DEFINITIONS, FORM_STYLES, formOf, hasRows } from '../../shapes/geo/forms.ts'
import { labelPartsOf, relabelled } from '../../shapes/geo/label-parts.ts'
import { parsePath } from '../../shapes/geo/path-data.ts'
import { textOfRuns } from '../../shapes/rich-text.ts'
import { runsOf } from '../../shapes/words.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { nameOfForm, STARTER_PATH } from './add-shape.tsx'
import { change, Choice, Line } from './controls.tsx'
import { IconImage, IconPicker, nameOfIcon } from './icon-picker.tsx'

export function IconControl({ shapes }: { shapes: TLShape[] }): ReactNode {
  const editor = useEditor()
  const { addDialog } = useDialogs()
  const { icon } = detailsOf(shapes[0]!)
  function setIcon(id: string | null): void {
    editor.markHistoryStoppingPoint('icon')
    for (const shape of shapes.flatMap((each) => editor.getShape(each.id) ?? []))
      change(editor, shape, { icon: id })
  }
  const choose = (): void =>
    void addDialog({
      component: ({ onClose }) => (
        <Dialog title="Choose an icon" className="dialog-body shape-picker">
          <IconPicker onPick={(id) => (onClose(), setIcon(id))} />
        </Dialog>
      ),
    })
  return (
    <div className="buttons">
      <button type="button" className="button" title={icon && nameOfIcon(icon)} onClick={choose}>
        {icon && <IconImage id={icon} />}
        Icon…
      </button>
      {icon && (
        <button type="button" className="button" aria-label="Remove the icon" onClick={() => setIcon(null)}>
          ✕
        </button>
      )}
    </div>
  )
}

function setForm(editor: Editor, shape: TLGeoShape, form: FormType | ''): void {
  const geo = form ? FORM_DEFINITIONS[form].geo : 'rectangle'
  const richText = relabelled(shape, {}, hasRows(form))
  const styles =
    form === 'icon'
      ? FORM_STYLES.icon
      : formOf(shape) === 'icon' && ({ dash: 'solid', fill: fillFor(shape.props.color) } as const)
  const d = form === 'path' ? (detailsOf(shape).d ?? STARTER_PATH) : undefined
  change(editor, shape, { form, d }, { ...styles, geo, richText })
}

export function GeoControls({ shapes }: { shapes: TLGeoShape[] }): ReactNode {
  const editor = useEditor()
  const shape = shapes[0]!
  const form = formOf(shape)
  const parts = labelPartsOf(shape)
  return (
    <>
      <Choice<FormType | ''>
        label="Form"
        value={form ?? ''}
        choices={[['', 'Plain'], ...FORMS.map((each) => [each, nameOfForm(each)] as const)]}
        onChange={(chosen) => shapes.forEach((each) => setForm(editor, each, chosen))}
      />
      {shapes.length === 1 && (
        <Line
          label="Second line"
          value={textOfRuns(parts.sub ?? [])}
          maxLength={LIMITS.rowLength}
          onChange={(text) =>
            change(
              editor,
              shape,
              { hasSub: text !== '' },
              { richText: relabelled(shape, { sub: text ? runsOf(text) : [] }, hasRows(form)) },
            )
          }
        />
      )}
      {shapes.length === 1 && form === 'path' && (
        <Line
          label="SVG path"
          value={detailsOf(shape).d}
          maxLength={LIMITS.pathLength}
          onChange={(d) => !!parsePath(d) && change(editor, shape, { d })}
        />
      )}
    </>
  )
}

export function FrameControls({ shapes }: { shapes: TLFrameShape[] }): ReactNode {
  const editor = useEditor()
  const { frameDash = '', frameFill = '', frameSub } = detailsOf(shapes[0]!)
  return (
    <>
      {shapes.length === 1 && (
        <Line
          label="Second line"
          value={frameSub}
          maxLength={LIMITS.rowLength}
          onChange={(text) => change(editor, shapes[0]!, { frameSub: text })}
        />
      )}
      <Choice
        label="Border"
        value={frameDash}
        choices={[
          ['', 'Thin'],
          ['solid', 'Solid'],
          ['dashed', 'Dashed'],
          ['dotted', 'Dotted'],
          ['draw', 'By hand'],
          ['none', 'None'],
        ]}
        onChange={(dash) => shapes.forEach((frame) => change(editor, frame, { frameDash: dash }))}
      />
      <Choice
        label="Fill"
        value={frameFill === '' || frameFill === 'none' || frameFill === 'semi' ? frameFill : 'solid'}
        choices={[
          ['', 'Faint'],
          ['solid', 'Tint'],
          ['semi', 'Paper'],
          ['none', 'None'],
        ]}
        onChange={(fill) => shapes.forEach((frame) => change(editor, frame, { frameFill: fill }))}
      />
    </>
  )
}

export function ImageControls({ shape }: { shape: TLImageShape }): ReactNode {
  const editor = useEditor()
  return (
    <Line
      label="Caption"
      value={detailsOf(shape).hasCaption ? shape.props.altText : ''}
      maxLength={LIMITS.rowLength}
      onChange={(altText) => change(editor, shape, { hasCaption: altText !== '' }, { altText })}
    />
  )
}
