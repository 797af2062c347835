import { type ReactNode, useState } from 'react'
import { ContainerProvider, DefaultDialogs, DefaultToasts, TldrawUiContextProvider, useValue } from 'tldraw'
import { modeOf } from '../../cards/palette.ts'
import { assetUrls } from './asset-urls.ts'
import { theme } from './theme.ts'
import { useKeptScroll } from './use-kept-scroll.ts'

/** A page with no canvas, on which tldraw's theme, icons, menus, dialogs and toasts still work. */
export function Screen({ children }: { children: ReactNode }): ReactNode {
  const [container, setContainer] = useState<HTMLElement | null>(null)
  const [scroller, setScroller] = useState<HTMLElement | null>(null)
  useKeptScroll(scroller)
  return (
    <div ref={setContainer} className={`tl-container tl-theme__${modeOf(useValue(theme))} screen`}>
      {container && (
        <ContainerProvider container={container}>
          <TldrawUiContextProvider assetUrls={assetUrls}>
            <div ref={setScroller} className="screen-content">
              {children}
            </div>
            <DefaultDialogs />
            <DefaultToasts />
          </TldrawUiContextProvider>
        </ContainerProvider>
      )}
    </div>
  )
}
