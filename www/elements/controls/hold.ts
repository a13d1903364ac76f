// Makes a button repeat while it is held down.

const FIRST_REPEAT_MS = 400;
const REPEAT_MS = 90;
const RELEASES = ["pointerup", "pointercancel", "pointerleave"];

export class Hold {
  #timer: ReturnType<typeof setTimeout> | undefined;
  #hasRepeated = false;

  press({ currentTarget, button }: PointerEvent, act: () => void): void {
    if (button !== 0) return;
    this.release();
    this.#hasRepeated = false;
    const repeat = () => {
      this.#hasRepeated = true;
      this.#timer = setTimeout(repeat, REPEAT_MS);
      act();
    };
    this.#timer = setTimeout(repeat, FIRST_REPEAT_MS);
    for (const name of RELEASES) currentTarget?.addEventListener(name, this.release);
  }

  readonly release = (): void => clearTimeout(this.#timer);

  /** The click that ends a hold is not one more step. One from the keyboard has no `detail`. */
  click({ detail }: MouseEvent, act: () => void): void {
    if (!this.#hasRepeated || detail === 0) act();
  }
}
