// A finger on the panel, a menu or a dialog. Which way it sets off says whether it scrolls or uses what it is on.

/** In CSS pixels. A finger that moves less has tapped. */
const SLOP = 8;
/** What the app counts for a pixel that the contents move. */
const WHEEL_UNITS = 2;
/** The milliseconds in which a flick slows to about a third. */
const GLIDE = 325;
/** In pixels a millisecond. */
const SLOWEST = 0.05;
/** A finger that has rested for this many milliseconds when it lifts has not flicked. */
const REST = 80;

/** @type {(pixels: number) => void} */
const scroll = (pixels) => wasm_exports.mouse_wheel(0, pixels * WHEEL_UNITS);

export class Swipe {
  #isScrolling = false;
  #speed = 0;
  #last;

  /** @param {PointerEvent} down */
  constructor(down) {
    this.#last = down;
  }

  /** @param {PointerEvent} event */
  follow(event) {
    const [across, down] = [event.clientX - this.#last.clientX, event.clientY - this.#last.clientY];
    if (!this.#isScrolling && Math.hypot(across, down) < SLOP) return "undecided";
    if (!this.#isScrolling && Math.abs(across) > Math.abs(down)) return "sideways";
    this.#speed = down / Math.max(event.timeStamp - this.#last.timeStamp, 1);
    [this.#isScrolling, this.#last] = [true, event];
    scroll(down);
    return "scrolling";
  }

  /** @param {PointerEvent} event */
  lift(event) {
    if (event.type === "pointercancel") return "nothing";
    if (event.timeStamp - this.#last.timeStamp < REST) this.#glide(performance.now());
    return this.#isScrolling ? "nothing" : "tap";
  }

  stop() {
    this.#speed = 0;
  }

  /** @param {number} since */
  #glide(since) {
    requestAnimationFrame(() => {
      if (Math.abs(this.#speed) < SLOWEST) return;
      const now = performance.now();
      const lost = this.#speed * (1 - Math.exp((since - now) / GLIDE));
      this.#speed -= lost;
      scroll(lost * GLIDE);
      this.#glide(now);
    });
  }
}
