import { createContext, type CSSProperties, type ReactNode, use } from 'react'
import type { CardBlock, CodeLine, ListItem, Span, Tone } from '../blocks.ts'
import { directionOf } from '../direction.ts'

/** What a kind's view adds to its blocks. Anything that takes the pointer has the class `card-control`. */
export interface Extensions {
  onCheck?(line: number, isDone: boolean): void
  gutter?(line: CodeLine): ReactNode
  inBox?(key: string): ReactNode
  heading?(column: number, label: ReactNode): ReactNode
  sorted?: { column: number; order: 'ascending' | 'descending' }
}

export const ExtensionsContext = createContext<Extensions>({})

const HEADINGS = { h1: 'h2', h2: 'h3', h3: 'h4', prose: 'p', small: 'p' } as const

const toned = (tone: Tone | undefined): CSSProperties | undefined =>
  tone && ({ '--tone': `var(--card-${tone})` } as CSSProperties)

function SpanView({ text, href, tone, bold, italic, strike, code }: Span): ReactNode {
  const marks = Object.entries({ bold, italic, strike, code }).flatMap(([mark, isOn]) =>
    isOn ? `card-${mark}` : [],
  )
  const look = { className: marks.join(' ') || undefined, style: tone && { color: `var(--card-${tone})` } }
  if (!href) return look.className || tone ? <span {...look}>{text}</span> : text
  return (
    <a
      {...look}
      className={['card-control', ...marks].join(' ')}
      href={href}
      target="_blank"
      rel="noreferrer"
    >
      {text}
    </a>
  )
}

const spansOf = (spans: Span[]): ReactNode => spans.map((span, i) => <SpanView key={i} {...span} />)

function Item({ marker, line, blocks }: ListItem): ReactNode {
  const { onCheck } = use(ExtensionsContext)
  const [first] = blocks
  return (
    <li>
      {typeof marker === 'string' ? (
        <span className="card-marker">{marker}</span>
      ) : (
        <input
          type="checkbox"
          className="card-control"
          aria-label={first?.type === 'text' ? first.spans.map(({ text }) => text).join('') : 'Done'}
          checked={marker}
          disabled={!onCheck || line === undefined}
          onChange={({ target }) => onCheck?.(line!, target.checked)}
        />
      )}
      <Blocks blocks={blocks} />
    </li>
  )
}

function Code({ lines }: { lines: CodeLine[] }): ReactNode {
  const { gutter } = use(ExtensionsContext)
  return (
    <div className="card-lines" dir="ltr">
      {lines.map((line, i) => (
        <div key={i} className="card-line" data-tinted={line.tint} style={toned(line.tint)}>
          {line.gutter !== undefined && <span className="card-gutter">{gutter?.(line) || line.gutter}</span>}
          <span>{spansOf(line.spans)}</span>
        </div>
      ))}
    </div>
  )
}

function Table({ columns, head, rows }: CardBlock & { type: 'table' }): ReactNode {
  const { heading, sorted } = use(ExtensionsContext)
  return (
    <table dir="ltr">
      <thead>
        <tr>
          {columns.map(({ share, align }, i) => (
            <th
              key={i}
              style={{ width: `${100 * share}%`, textAlign: align }}
              aria-sort={sorted?.column === i ? sorted.order : undefined}
            >
              {heading?.(i, spansOf(head[i] ?? [])) ?? spansOf(head[i] ?? [])}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, i) => (
          <tr key={i}>
            {columns.map(({ align }, j) => (
              <td key={j} style={{ textAlign: align }}>
                {spansOf(row[j] ?? [])}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}

function Box({ box }: { box: CardBlock & { type: 'box' } }): ReactNode {
  const { look, tone, blocks, key } = box
  const { inBox } = use(ExtensionsContext)
  return (
    <div
      className="card-box"
      dir={look === 'quote' ? directionOf(box) : undefined}
      data-look={look}
      data-tinted={tone}
      style={toned(tone)}
    >
      <Blocks blocks={blocks} />
      {key && inBox?.(key)}
    </div>
  )
}

function BlockView({ block }: { block: CardBlock }): ReactNode {
  switch (block.type) {
    case 'text': {
      const Tag = HEADINGS[block.size ?? 'prose']
      return (
        <Tag className={`card-text card-${block.size ?? 'prose'}`} style={{ textAlign: block.align }}>
          {spansOf(block.spans)}
        </Tag>
      )
    }
    case 'group':
      return (
        <div className="card-group">
          <Blocks blocks={block.blocks} />
        </div>
      )
    case 'list':
      return (
        <ul dir={directionOf(block)}>
          {block.items.map((item, i) => (
            <Item key={i} {...item} />
          ))}
        </ul>
      )
    case 'box':
      return <Box box={block} />
    case 'code':
      return <Code lines={block.lines} />
    case 'table':
      return <Table {...block} />
    case 'columns':
      return (
        <div className="card-columns">
          {block.columns.map((blocks, i) => (
            <Blocks key={i} blocks={blocks} />
          ))}
        </div>
      )
    case 'rule':
      return <hr />
    case 'bar':
      return <progress aria-label="Progress" value={block.value} style={toned(block.tone)} />
    case 'image':
      return (
        <img
          src={block.src}
          alt={block.alt}
          draggable={false}
          referrerPolicy="no-referrer"
          style={{ width: '100%', height: block.h, objectFit: block.fit }}
        />
      )
    case 'svg':
      // As an image it can run nothing and fetch nothing, whatever is in it.
      return (
        <img
          src={`data:image/svg+xml,${encodeURIComponent(block.markup.toWellFormed())}`}
          alt={block.alt}
          draggable={false}
          style={{ width: block.w, maxWidth: '100%', aspectRatio: block.w / block.h, alignSelf: 'center' }}
        />
      )
  }
}

/** Users' text reaches the page only as React's text nodes. */
export const Blocks = ({ blocks, isFlush }: { blocks: CardBlock[]; isFlush?: boolean }): ReactNode => (
  <div className="card-blocks" data-flush={isFlush}>
    {blocks.map((block, i) => (
      <BlockView key={i} block={block} />
    ))}
  </div>
)
