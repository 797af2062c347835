import { type ReactNode, useState } from 'react'
import { type TLUiDialogProps, useEditor } from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import type { Input } from '../../protocol/operations.ts'
import { FRAMES, type Tour } from '../../protocol/operations/tours.ts'
import { count, some } from '../../protocol/wording.ts'
import { QueryState } from '../panel/query-state.tsx'
import { useSelection } from '../panel/shape-chips.tsx'
import { labelOf } from '../panel/shape-names.ts'
import { useBoardAction, useBoardQuery, useCanEdit } from '../panel/use-board-query.ts'
import { Dialog } from '../ui/dialog.tsx'
import { Field } from '../ui/form.tsx'
import { showing } from './presentation.tsx'

type Stop = Pick<Tour['stops'][number], 'shapes' | 'text'>

export function ToursDialog({ onClose }: TLUiDialogProps): ReactNode {
  const editor = useEditor()
  const canEdit = useCanEdit()
  const selection = useSelection()
  const query = useBoardQuery('tours', 'listTours')
  const tours = query.data?.tours ?? []
  const set = useBoardAction('setTour', 'The tour was not saved')
  const remove = useBoardAction('removeTour', 'The tour was not removed')
  // The last removal, with an Undo shown inline, since a toast would be behind this dialog.
  const [removed, setRemoved] = useState<{ what: string; before: Tour }>()
  const inputOf = (name: string, stops: Stop[]): Input<'setTour'> => ({
    name,
    stops: stops.map(({ shapes, text }) => ({ shapes: shapes.map(({ record }) => record), text })),
  })
  const save = (name: string, stops: Stop[]): void =>
    set.mutate(inputOf(name, stops), { onSuccess: () => setRemoved(undefined) })

  /** With no `index`, the whole tour. */
  function removeFrom(before: Tour, index?: number): void {
    const { name, stops } = before
    const kept = index === undefined ? [] : stops.toSpliced(index, 1)
    const removal = kept.length > 0 ? set.mutateAsync(inputOf(name, kept)) : remove.mutateAsync({ name })
    const what = kept.length > 0 ? 'The stop was removed' : `The tour “${name}” was removed`
    // A tour whose shapes have all gone has nothing to bring back.
    removal.then(
      () => setRemoved(stops.length > 0 ? { what, before } : undefined),
      () => {},
    )
  }
  function addStop(fields: FormData): void {
    const name = String(fields.get('name')).trim()
    const earlier = tours.find((tour) => tour.name.toLowerCase() === name.toLowerCase())?.stops ?? []
    save(name, [
      ...earlier,
      { shapes: selection.map((record) => ({ id: '', record })), text: String(fields.get('text')) },
    ])
  }
  const action = (label: string, about: string, onClick: () => void): ReactNode => (
    <button className="button small" aria-label={`${label} ${about}`} onClick={onClick}>
      {label}
    </button>
  )
  return (
    <Dialog title="Present">
      <QueryState query={query} />
      {tours.map(({ name, stops }) => (
        <div key={name}>
          <div className="panel-line">
            <span className="grow">
              <strong>{name === FRAMES ? 'Frames in reading order' : name}</strong>{' '}
              <span className="quiet">{count(stops.length, 'stop')}</span>
            </span>
            {canEdit && name !== FRAMES && action('Remove', name, () => removeFrom({ name, stops }))}
            <button
              className="button small primary"
              aria-label={`Present ${name}`}
              disabled={stops.length === 0}
              onClick={() => (onClose(), showing.set({ tour: name, stop: 0 }))}
            >
              Present
            </button>
          </div>
          {name !== FRAMES &&
            stops.map((stop, i) => (
              <div key={i} className="panel-line">
                <span className="grow quiet">
                  {i + 1}.{' '}
                  {stop.text ??
                    some(
                      stop.shapes.map(({ id, record }) => labelOf(editor, record, id)),
                      3,
                    )}
                </span>
                {canEdit &&
                  i > 0 &&
                  action('Up', `stop ${i + 1}`, () =>
                    save(name, stops.toSpliced(i - 1, 2, stop, stops[i - 1]!)),
                  )}
                {canEdit && action('Remove', `stop ${i + 1}`, () => removeFrom({ name, stops }, i))}
              </div>
            ))}
        </div>
      ))}
      {removed && (
        <div className="panel-line" role="status">
          <span className="grow">{removed.what}.</span>
          <button
            autoFocus
            className="button small outlined"
            onClick={() => save(removed.before.name, removed.before.stops)}
          >
            Undo
          </button>
        </div>
      )}
      {canEdit && selection.length === 0 && (
        <p className="quiet">
          To add a stop to a tour, select its shapes and come back here. Agents can write tours too.
        </p>
      )}
      {canEdit && selection.length > 0 && query.isSuccess && (
        <form className="form" action={addStop}>
          <Field
            label="Tour"
            name="name"
            required
            maxLength={LIMITS.titleLength}
            defaultValue={tours.at(-2)?.name ?? 'Tour'}
          />
          <Field label="Caption" name="text" maxLength={LIMITS.readmeLength} />
          <button className="button outlined">Add the selection as a stop</button>
        </form>
      )}
    </Dialog>
  )
}
