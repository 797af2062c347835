import { useInfiniteQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { call } from '../api.ts'
import { When } from '../ui/when.tsx'
import { Section } from './section.tsx'

export function AccessLog(): ReactNode {
  const { data, error, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: ['grants', 'log'],
    queryFn: ({ pageParam: cursor }) => call('listAccessChanges', { cursor }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ cursor }) => cursor,
  })
  const changes = data?.pages.flatMap((page) => page.changes)
  return (
    <Section id="access-log" title="Changes to access" error={error}>
      {changes?.length === 0 ? (
        <p className="quiet">There are none yet.</p>
      ) : (
        <ol className="settings-log" aria-labelledby="access-log" tabIndex={0}>
          {changes?.map(({ at, by, text, board }, i) => (
            <li key={i}>
              <span>
                <strong>
                  <bdi>{by}</bdi>
                </strong>{' '}
                {text}
                {board && (
                  <>
                    : “<bdi>{board}</bdi>”
                  </>
                )}
              </span>
              <When at={at} />
            </li>
          ))}
        </ol>
      )}
      {hasNextPage && (
        <button className="button outlined" onClick={() => void fetchNextPage()}>
          Show earlier ones
        </button>
      )}
    </Section>
  )
}
