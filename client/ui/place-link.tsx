import type { ReactNode } from 'react'
import type { Place } from '../../protocol/operations/library.ts'
import { clip } from '../../protocol/wording.ts'

export const nameOf = ({ title, shape, label }: Place): string =>
  label || shape ? `${title} › ${clip(label || shape!, 60)}` : title

export const PlaceLink = ({ place }: { place: Place }): ReactNode => (
  <a className="place" href={place.url}>
    {nameOf(place)}
  </a>
)
