// A tap that removes something slides the next thing under the finger, and a second tap is not meant for that.
const SOON_MS = 500;
const NEAR_PX = 24;

export function ignoreStrayTaps(root: EventTarget): void {
  let last: { control: Node; event: MouseEvent } | undefined;
  const listen = (event: Event) => {
    // A click from the keyboard has no `detail`.
    if (!(event instanceof MouseEvent) || event.detail === 0) return;
    const isRepeat =
      last !== undefined &&
      event.timeStamp - last.event.timeStamp < SOON_MS &&
      Math.hypot(event.clientX - last.event.clientX, event.clientY - last.event.clientY) < NEAR_PX;
    if (isRepeat && !last?.control.isConnected) {
      event.stopPropagation();
      event.preventDefault();
    } else last = { control: event.target as Node, event };
  };
  root.addEventListener("click", listen, { capture: true });
}
