const BUTTON = 'button, .button, [role^="menuitem"]'
/** Ours opt out with `data-repeatable`. tldraw's own toolbars (undo, duplicate, zoom) stay as tldraw made them. */
const REPEATABLE = `[data-repeatable], [data-testid$=".zoom-in"], [data-testid$=".zoom-out"],
  .tlui-button:not(.card-action, [role^="menuitem"], [role="dialog"] *, .tlui-toast__container *)`

const isPressedOnce = (target: EventTarget | null): boolean =>
  target instanceof Element && target.closest(BUTTON)?.matches(REPEATABLE) === false

function drop(event: Event): void {
  event.preventDefault()
  event.stopImmediatePropagation()
}

/**
 * Makes a double-click, or a held Enter key, one press of a button. The first press often puts something else
 * under the pointer or the focus, such as the next ask's Approve, and the second would press that unseen.
 */
export function dropRepeatedPresses(): void {
  let beganOnButton = false
  addEventListener(
    'click',
    (event) => {
      if (event.detail === 1) beganOnButton = isPressedOnce(event.target)
      if (event.detail > 1 && (beganOnButton || isPressedOnce(event.target))) drop(event)
    },
    true,
  )
  addEventListener(
    'keydown',
    (event) => {
      const { key, repeat, target } = event
      // Enter in a field presses its form's button.
      if (key === 'Enter' && repeat && (isPressedOnce(target) || target instanceof HTMLInputElement))
        drop(event)
    },
    true,
  )
}
