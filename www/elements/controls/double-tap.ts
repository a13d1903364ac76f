// A button may remove or replace what is under the finger, and the second half of a double tap is not meant for that.

/** A mouse's double click is counted by the system. Safari counts no taps, so those are told by time and place. */
const DOUBLE_TAP_MS = 350;
const NEAR_PX = 24;

/** A double tap on a button acts once, unless the button has `data-repeats`, as a stepper does. */
export function ignoreSecondTaps(root: EventTarget): void {
  let isTouch = false;
  let first: MouseEvent | undefined;
  const isSecond = (click: MouseEvent, { timeStamp, clientX, clientY }: MouseEvent) =>
    isTouch
      ? click.timeStamp - timeStamp < DOUBLE_TAP_MS &&
        Math.hypot(click.clientX - clientX, click.clientY - clientY) < NEAR_PX
      : click.detail === 2;
  const onPointerDown = (event: Event) => {
    isTouch = (event as PointerEvent).pointerType !== "mouse";
  };
  const onClick = (event: Event) => {
    const click = event as MouseEvent;
    // A click from the keyboard has no `detail`.
    if (click.detail === 0) return;
    if (first && isSecond(click, first)) {
      click.stopPropagation();
      click.preventDefault();
    } else first = (click.target as Element).closest("button:not([data-repeats])") ? click : undefined;
  };
  root.addEventListener("pointerdown", onPointerDown, { capture: true });
  root.addEventListener("click", onClick, { capture: true });
}
