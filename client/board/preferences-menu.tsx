import type { ReactNode } from 'react'
import {
  AccessibilityMenu,
  InputModeMenu,
  KeyboardShortcutsMenuItem,
  LanguageMenu,
  TldrawUiMenuCheckboxItem,
  TldrawUiMenuGroup,
  TldrawUiMenuSubmenu,
  ToggleDebugModeItem,
  ToggleDynamicSizeModeItem,
  ToggleEdgeScrollingItem,
  ToggleFocusModeItem,
  ToggleGridItem,
  TogglePasteAtCursorItem,
  ToggleSnapModeItem,
  ToggleToolLockItem,
  ToggleWrapModeItem,
  useValue,
} from 'tldraw'
import { chooseTheme, chosenTheme, THEME_CHOICES } from '../ui/theme.ts'

function ThemeMenu(): ReactNode {
  const chosen = useValue(chosenTheme)
  return (
    <TldrawUiMenuSubmenu id="theme" label="menu.theme">
      <TldrawUiMenuGroup id="themes">
        {THEME_CHOICES.map(({ choice, label }) => (
          <TldrawUiMenuCheckboxItem
            key={choice}
            id={`theme-${choice}`}
            label={label}
            checked={choice === chosen}
            readonlyOk
            onSelect={() => chooseTheme(choice)}
          />
        ))}
      </TldrawUiMenuGroup>
    </TldrawUiMenuSubmenu>
  )
}

/** tldraw's `PreferencesGroup`, with our themes in place of its two. */
export const PreferencesMenu = (): ReactNode => (
  <TldrawUiMenuGroup id="preferences">
    <ThemeMenu />
    <TldrawUiMenuSubmenu id="preferences" label="menu.preferences">
      <TldrawUiMenuGroup id="preferences-actions">
        <ToggleSnapModeItem />
        <ToggleToolLockItem />
        <ToggleGridItem />
        <ToggleWrapModeItem />
        <ToggleFocusModeItem />
        <ToggleEdgeScrollingItem />
        <ToggleDynamicSizeModeItem />
        <TogglePasteAtCursorItem />
        <ToggleDebugModeItem />
      </TldrawUiMenuGroup>
      <TldrawUiMenuGroup id="user-interface-submenus">
        <AccessibilityMenu />
        <InputModeMenu />
      </TldrawUiMenuGroup>
    </TldrawUiMenuSubmenu>
    <LanguageMenu />
    <KeyboardShortcutsMenuItem />
  </TldrawUiMenuGroup>
)
