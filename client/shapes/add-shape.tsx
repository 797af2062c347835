import type { ReactNode } from 'react'
import {
  createShapeId,
  type Editor,
  startEditingShapeWithRichText,
  type TLUiDialogProps,
  toRichText,
  useEditor,
} from 'tldraw'
import { FORMS, type FormType } from '../../protocol/vocabulary.ts'
import { metaWith } from '../../shapes/details.ts'
import { FORM_DEFINITIONS, FORM_STYLES } from '../../shapes/geo/forms.ts'
import { freeSpotFor } from '../board/free-spot.ts'
import { Dialog } from '../ui/dialog.tsx'
import { IconPicker, nameOfIcon } from './icon-picker.tsx'

/** A leaf, to show that a path can curve. */
export const STARTER_PATH = 'M0 100C0 30 50 0 140 0C140 70 90 100 0 100Z'

const STARTERS: Partial<Record<FormType, { w?: number; h?: number; text?: string }>> = {
  cylinder: { h: 120 },
  person: { w: 140, h: 130 },
  browser: { w: 240, h: 160 },
  phone: { w: 130, h: 230 },
  pill: { h: 64 },
  icon: { w: 128, h: 104 },
  entity: { w: 220, text: 'Table\nid uuid PK\nname text' },
  legend: { text: 'Legend\nblue Service\ndashed Event' },
  button: { w: 140, h: 44 },
  input: { h: 44 },
  select: { h: 44 },
  checkbox: { h: 28 },
  tabs: { w: 240, text: 'First\nSecond' },
  divider: { h: 12 },
}

/** Drawings for the forms that have no outline of their own, at 96 by 72. */
const SAMPLES: Partial<Record<FormType, string>> = {
  pill: 'M24 12H72a24 24 0 0 1 0 48H24a24 24 0 0 1 0-48Z',
  entity: 'M0 0H96V72H0ZM0 22H96M12 38H60M12 56H76',
  legend: 'M0 0H96V72H0ZM12 14h16v14H12ZM40 21H84M12 51H28M40 51H84',
  path: 'M0 72C0 22 34 0 96 0C96 50 62 72 0 72Z',
  phone: 'M28 0H68V72H28ZM42 62H54',
  button: 'M8 20H88V52H8ZM32 36H64',
  input: 'M0 20H96V52H0ZM12 28V44',
  select: 'M0 20H96V52H0ZM72 33l6 6 6-6',
  checkbox: 'M0 24H24V48H0ZM6 36l5 6 8-12M36 36H92',
  tabs: 'M0 48H96M0 44H44M10 30H34M60 30H84',
  placeholder: 'M0 0H96V72H0ZM0 0L96 72M96 0L0 72',
  divider: 'M0 36H96',
}

export const nameOfForm = (form: FormType): string =>
  form === 'entity' ? 'Table or class' : form[0]!.toUpperCase() + form.slice(1)

function addForm(editor: Editor, form: FormType, icon?: string): void {
  const { w = 180, h = 100, text = icon ? nameOfIcon(icon) : '' } = STARTERS[form] ?? {}
  const { x, y } = freeSpotFor(editor, { w, h })
  const id = createShapeId()
  const props = {
    geo: FORM_DEFINITIONS[form].geo,
    w,
    h,
    richText: toRichText(text),
    dash: 'solid',
    font: 'sans',
    ...FORM_STYLES[form],
  } as const
  editor.setCurrentTool('select').markHistoryStoppingPoint('add shape')
  editor
    .createShape({
      id,
      type: 'geo',
      x,
      y,
      props,
      meta: metaWith({ meta: {} }, { form, icon, d: form === 'path' ? STARTER_PATH : null }),
    })
    .select(id)
  // After the dialog has given the focus back.
  if (!['path', 'placeholder', 'divider'].includes(form))
    editor.timers.setTimeout(
      () => editor.getShape(id) && startEditingShapeWithRichText(editor, id, { selectAll: form === 'icon' }),
      0,
    )
}

export function AddShapeDialog({ onClose }: TLUiDialogProps): ReactNode {
  const editor = useEditor()
  const add = (form: FormType, icon?: string): void => (onClose(), addForm(editor, form, icon))
  return (
    <Dialog title="Add a shape or an icon" className="dialog-body shape-picker">
      <IconPicker onPick={(icon) => add('icon', icon)} />
      <div className="tiles">
        {FORMS.filter((form) => form !== 'icon').map((form) => (
          <button key={form} type="button" onClick={() => add(form)}>
            <svg viewBox="-4 -4 104 80" className="form-image" aria-hidden>
              <path d={SAMPLES[form] ?? FORM_DEFINITIONS[form].outline!(96, 72, {}).toD()} />
            </svg>
            <span>{nameOfForm(form)}</span>
          </button>
        ))}
      </div>
    </Dialog>
  )
}
