import type { MouseEvent, ReactNode } from 'react'
import type { CardLine } from '../commented-lines.ts'
import type { Extensions } from './blocks-view.tsx'
import type { ViewProps } from './host.ts'
import { KindBlocks } from './kind-blocks.tsx'
import './line-comments.css'

const pointOf = ({ currentTarget }: MouseEvent): { x: number; y: number } => {
  const { right, bottom } = currentTarget.getBoundingClientRect()
  return { x: right, y: bottom }
}

/** The view of a kind whose lines can be commented on. A line's `key` is the JSON of its `CardLine`, and a box's is its thread. */
export function CommentableLines(props: ViewProps): ReactNode {
  const { startThread, openThread } = props.host

  const extensions: Extensions = {
    gutter({ key, gutter }) {
      const line = key ? (JSON.parse(key) as CardLine) : undefined
      return (
        line &&
        startThread && (
          <button
            type="button"
            className="card-control"
            title={`Comment on line ${line.line}`}
            // The keyboard reaches only the selected card's, or each line on the board would be a stop.
            tabIndex={props.host.isActive ? undefined : -1}
            onClick={(event) => startThread(line, pointOf(event))}
          >
            {gutter}
          </button>
        )
      )
    },
    inBox: (thread) => (
      <button
        type="button"
        className="card-control card-open-thread"
        onClick={(event) => openThread(thread, pointOf(event))}
      >
        Open
      </button>
    ),
  }

  return <KindBlocks {...props} extensions={extensions} />
}
