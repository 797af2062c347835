import type { ReactNode } from 'react'
import { agentColorOf } from '../../protocol/agent-look.ts'
import type { Agent } from '../../protocol/operations/steering/agents.ts'
import type { Fairy } from '../../protocol/operations/fairies.ts'
import { STATE_NAMES } from '../steering/use-agents.ts'

export type Mood = Agent['state'] | 'stopped'

const MOODS: Record<Mood, string> = { ...STATE_NAMES, stopped: 'Stopped' }

export const moodOf = (agent: Agent | undefined): Mood =>
  agent?.stoppedBy ? 'stopped' : (agent?.state ?? 'idle')

export const captionOf = ({ activity }: { activity?: string }, mood: Mood): string =>
  (mood !== 'stopped' && mood !== 'waiting' && activity) || MOODS[mood]

const HATS: Record<Fairy['hat'], string> = {
  antennae:
    'M21 11L18 4M27 11L30 4M16.5 3a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M28.5 3a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0',
  pointed: 'M15 13L26 1L32 13Z',
  flower: 'M24 9c-5-1-5-6-1-5c-1-4 5-4 4 0c4-1 4 4-3 5Z',
  crown: 'M17 12L16 4l5 3l3-5l3 5l5-3l-1 8Z',
  leaf: 'M24 11C21 5 26 1 33 2C33 8 29 10 24 11Z',
  bow: 'M24 9L16 4v9ZM24 9l8-5v9Z',
}

/** Draws a fairy. Its hat and colour identify it, and its wings, eyes and hand show what it is doing. */
export function Figure({ fairy, mood }: { fairy: Pick<Fairy, 'name' | 'hat'>; mood: Mood }): ReactNode {
  const isResting = mood === 'stopped'
  return (
    <svg
      className="fairy-figure"
      data-mood={mood}
      viewBox="0 0 48 48"
      style={{ color: agentColorOf(fairy.name) }}
      aria-hidden
    >
      <path
        className="fairy-wings"
        d="M23 28C14 14 2 20 7 28C3 36 14 39 23 30ZM25 28C34 14 46 20 41 28C45 36 34 39 25 30Z"
      />
      <path d="M24 24L17 39h14ZM22 39v6M26 39v6" fill="currentColor" />
      <circle cx="24" cy="18" r="8" fill="#fff4e6" />
      <path d={HATS[fairy.hat]} fill="currentColor" />
      <path
        d={isResting ? 'M19.5 19h3M25.5 19h3' : 'M21 17v1.5M27 17v1.5M22 21.5q2 1.5 4 0'}
        fill="none"
        stroke="#1d1d1d"
      />
      {mood === 'drawing' && <path className="fairy-wand" d="M28 31L42 44" />}
      {mood === 'thinking' && (
        <path className="fairy-thoughts" d="M36 11h.1M40 8h.1M44 5h.1" strokeWidth="3" />
      )}
      {mood === 'waiting' && (
        <path
          d="M37 5c0-4 7-4 7 0c0 3-3.5 2-3.5 6M40.5 15h.1"
          fill="none"
          stroke="#f08c00"
          strokeWidth="2.5"
        />
      )}
    </svg>
  )
}
