import type { TLAnyShapeUtilConstructor } from 'tldraw'
import { ArrowUtil } from './arrows/arrow-util.tsx'
import { FrameUtil } from './frame-util.tsx'
import { GeoUtil } from './geo/geo-util.tsx'
import type { LoadedJson } from './icons/files.ts'
import { NoteUtil } from './note-util.tsx'
import { TextUtil } from './text-util.tsx'

/** Our replacements for tldraw's shape utils, which get their icons from `loaded`. `ImageUtil` needs none. */
export const shapeUtilsWith = (loaded: LoadedJson): TLAnyShapeUtilConstructor[] => [
  ArrowUtil,
  class extends GeoUtil {
    protected override readonly loaded = loaded
  },
  class extends FrameUtil {
    protected override readonly loaded = loaded
  },
  class extends NoteUtil {
    protected override readonly loaded = loaded
  },
  class extends TextUtil {
    protected override readonly loaded = loaded
  },
]
