import { parseHTML } from 'linkedom/worker'
import {
  atom,
  createTLStore,
  defaultAddFontsFromNode,
  defaultBindingUtils,
  defaultShapeUtils,
  Editor,
  type GroupShapeUtil,
  PageRecordType,
  SelectTool,
  tipTapDefaultExtensions,
  ZERO_INDEX_KEY,
} from 'tldraw'
import { CardUtil, utilsFrom } from '../../cards/card-util.ts'
import { ImageUtil } from '../../shapes/image-util.tsx'
import { shapeUtilsWith } from '../../shapes/shape-utils.ts'
import { schema } from '../schema.ts'
import { loadedJson } from '../text/fonts.ts'
import { measureWithoutBrowser } from './measure-text.ts'

/** The editor's current page. It stays empty, so nothing that tldraw does per shape of a page costs anything. */
export const IDLE_PAGE = PageRecordType.createId('drawroom-idle')

const ours = [...shapeUtilsWith(loadedJson), ImageUtil, ...utilsFrom(CardUtil)]
const shapeUtils = [
  ...defaultShapeUtils.filter(({ type }) => !ours.some((util) => util.type === type)),
  ...ours,
]

const never = (): number => 0

/** tldraw schedules frames and timers through these globals. Real ones would keep a board from hibernating. */
function stubTimers(): void {
  const frames = { requestAnimationFrame: never, cancelAnimationFrame: never }
  const timers = { setTimeout: never, clearTimeout: never, setInterval: never, clearInterval: never }
  Object.assign(globalThis, frames, { window: { ...frames, ...timers, devicePixelRatio: 1 } })
}

/** The real tldraw `Editor`, with no browser under it and no shapes in it. */
export function createHeadlessEditor({ forScripts = false } = {}): Editor {
  stubTimers()
  const { document } = parseHTML('<html><body><div></div></body></html>')
  const container = document.querySelector('div') as unknown as HTMLElement
  // Without a null user, the editor would write a `user` record of its own.
  const store = createTLStore({ schema, users: { currentUser: atom('user', null) } })
  store.put([PageRecordType.create({ id: IDLE_PAGE, name: 'Idle', index: ZERO_INDEX_KEY })])
  const editor = new Editor({
    store,
    shapeUtils,
    bindingUtils: defaultBindingUtils,
    // Grouping, for one, does nothing unless the select tool is the current one.
    tools: forScripts ? [SelectTool] : [],
    initialState: forScripts ? SelectTool.id : undefined,
    getContainer: () => container,
    options: {
      // Past this limit tldraw silently drops new shapes. The real limit is enforced at commit, with an
      // error.
      maxShapesPerPage: 1_000_000,
      text: {
        tipTapConfig: { extensions: tipTapDefaultExtensions },
        addFontsFromNode: defaultAddFontsFromNode,
      },
    },
  })
  measureWithoutBrowser(editor)
  editor.fonts.trackFontsForShape = () => {}
  // Stop tldraw from dissolving a group that is only briefly short of members. See dissolve-groups.ts.
  if (!forScripts) editor.getShapeUtil<GroupShapeUtil>('group').onChildrenChange = () => {}
  return editor
}
