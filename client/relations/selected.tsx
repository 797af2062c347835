import type { ReactNode } from 'react'
import { type TLShape, useToasts } from 'tldraw'
import { SelectOptions } from '../../cards/view/select-options.tsx'
import { LIMITS } from '../../protocol/limits.ts'
import { namesOf } from '../../protocol/lists.ts'
import type { Input, Output } from '../../protocol/operations.ts'
import type { Relation } from '../../protocol/operations/relations.ts'
import { usePalette } from '../palette/palette.tsx'
import { useBoardAction, useBoardQuery, useCanEdit } from '../panel/use-board-query.ts'
import { ReviewDates } from '../review/review-dates.tsx'
import { LinkChip, PlaceChip } from './link-chip.tsx'
import { LIBRARY_POLL_INTERVAL } from './use-links.ts'

/** A relation's kind and reason. With no `relation`, it is an arrow that has neither yet. */
function RelationForm({ shape, relation }: { shape: string; relation?: Relation }): ReactNode {
  const { target: to, kind = '', reason = '', by } = relation ?? {}
  const kinds = useBoardQuery('relations', 'listKinds').data?.kinds ?? []
  const relate = useBoardAction('relate', 'The relation was not saved')
  const unrelate = useBoardAction('unrelate', 'The relation was not removed')
  const say = (text: string): unknown => text.trim() !== reason && relate.mutate({ shape, to, reason: text })
  return (
    <fieldset className="form relation-form" disabled={!useCanEdit()}>
      <select
        aria-label="Kind"
        value={relate.isPending ? (relate.variables.kind ?? kind) : kind}
        onChange={({ target }) =>
          target.value ? relate.mutate({ shape, to, kind: target.value }) : unrelate.mutate({ shape, to })
        }
      >
        <option value="">{by === 'connection' && kind ? 'Disconnect' : 'No kind'}</option>
        <SelectOptions of={namesOf(kinds)} />
      </select>
      <input
        key={reason}
        aria-label="Reason"
        placeholder="Why"
        maxLength={LIMITS.readmeLength}
        defaultValue={reason}
        onBlur={({ target }) => say(target.value)}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && say(currentTarget.value)}
      />
    </fieldset>
  )
}

interface StepsProps {
  title: string
  steps: Output<'trace'>['impact']
  side: 'from' | 'to'
}

const Steps = ({ title, steps, side }: StepsProps): ReactNode =>
  steps.length > 0 && (
    <ul aria-label={title}>
      <li className="quiet">{title}</li>
      {steps.map((step) => (
        <li
          key={`${step.from.url} ${step.record} ${step.target}`}
          className="panel-line"
          style={{ margin: `4px 0 0 ${12 * (step.depth - 1)}px` }}
        >
          {side === 'from' ? <PlaceChip place={step.from} /> : <LinkChip relation={step} />}
          <span className="quiet">
            {[step.kind, step.changed && 'changed', step.reason].filter(Boolean).join(' · ')}
          </span>
        </li>
      ))}
    </ul>
  )

/** The selected shape's relations, its review dates, what it depends on and what depends on it. */
export function Selected({ shape: selected, own }: { shape: TLShape; own: Relation[] }): ReactNode {
  const { id: shape, type } = selected
  const canEdit = useCanEdit()
  const choose = usePalette()
  const { addToast } = useToasts()
  const trace = useBoardQuery('relations', 'trace', { shape }, () => LIBRARY_POLL_INTERVAL).data
  const relate = useBoardAction('relate', 'It was not connected')
  const review = useBoardAction('review', 'The review was not saved')
  const action = (label: string, onClick: () => void): ReactNode => (
    <button className="button small outlined" onClick={onClick}>
      {label}
    </button>
  )
  const reviewing = (outcome: Input<'review'>['outcome']) => (): void =>
    review.mutate(
      { shape, outcome },
      {
        onSuccess: ({ asked }) =>
          outcome === 'refresh' &&
          addToast({ title: asked ? `${asked} has been asked` : 'It waits for an agent' }),
      },
    )
  const connect = (): void =>
    choose({
      pick: {
        title: 'Connect it to',
        onPick: (place) =>
          relate.mutate({
            shape,
            to: place.shape ? `${place.board}#${place.shape}` : place.board,
            kind: 'references',
          }),
      },
    })
  if (type === 'arrow')
    return (
      <div className="panel-item">
        <span className="quiet">Point an arrow from a claim to what it rests on.</span>
        <RelationForm shape={shape} relation={own.find(({ by }) => by === 'arrow')} />
      </div>
    )
  return (
    <div className="panel-item" style={{ gap: 8 }}>
      {own.map((relation) => (
        <div key={relation.target} className="panel-item" style={{ padding: 0 }}>
          <div className="chips">
            <LinkChip relation={relation} />
          </div>
          <RelationForm shape={shape} relation={relation} />
        </div>
      ))}
      {trace && <ReviewDates {...trace} />}
      {canEdit && (
        <div className="panel-line">
          {action('Connect…', connect)}
          {trace && action('Still correct', reviewing('correct'))}
          {trace && action('Ask to refresh', reviewing('refresh'))}
          {trace &&
            (trace.retired ? action('Restore', reviewing('restore')) : action('Retire', reviewing('retire')))}
        </div>
      )}
      <Steps title="It rests on" steps={trace?.evidence ?? []} side="to" />
      <Steps title="A change to it reaches" steps={trace?.impact ?? []} side="from" />
    </div>
  )
}
