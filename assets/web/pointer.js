// The mouse, pens and fingers. One finger is the mouse, or scrolls; two pinch and pan.
import { tell } from "./files.js";
import { Swipe } from "./swipe.js";

const [LEFT, RIGHT, MIDDLE] = [0, 1, 2];
/** By the page's numbers for the buttons. */
const BUTTONS = [LEFT, MIDDLE, RIGHT];
/** What the app counts for a pixel, a line and a page of scrolling. A notch is 100. */
const WHEEL_UNITS = [1, 100 / 3, 800];
/** A trackpad reports a pinch as the wheel with Ctrl. */
const ZOOM_PER_PIXEL = 0.01;

/** @typedef {[x: number, y: number]} Place In the canvas's pixels. */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {() => void} actNow Runs frames at once.
 */
export function listenToPointer(canvas, actNow) {
  /** @type {Swipe | undefined} The last finger that came down where it might scroll. */
  let swipe;
  /** @type {Map<number, Place>} */
  const fingers = new Map();
  /** @type {number | undefined} The button that the app believes is down. */
  let held;
  /** @type {Place} */
  let last = [0, 0];

  /** @type {(event: MouseEvent) => Place} */
  const place = (event) => [event.clientX * devicePixelRatio, event.clientY * devicePixelRatio];
  /** @type {(to: Place) => void} */
  const move = (to) => wasm_exports.mouse_move(...(last = to));
  /** @type {(at: Place, button: number) => void} */
  const press = (at, button) => {
    move(at);
    wasm_exports.mouse_down(...at, (held = button));
  };
  const release = () => {
    if (held !== undefined) wasm_exports.mouse_up(...last, held);
    held = undefined;
  };
  /** @type {() => { middle: Place, span: number }} */
  const pair = () => {
    const [[x0, y0], [x1, y1]] = fingers.values();
    return { middle: [(x0 + x1) / 2, (y0 + y1) / 2], span: Math.max(Math.hypot(x1 - x0, y1 - y0), 1) };
  };

  canvas.onpointerdown = (event) => {
    // A drag goes on outside the canvas.
    canvas.setPointerCapture(event.pointerId);
    release();
    if (event.pointerType === "touch") fingers.set(event.pointerId, place(event));
    swipe?.stop();
    swipe = fingers.size === 1 && wasm_exports.scrolls_at(...place(event)) ? new Swipe(event) : undefined;
    if (swipe) move(place(event));
    else if (fingers.size > 1) press(pair().middle, MIDDLE);
    else if (event.button in BUTTONS) press(place(event), BUTTONS[event.button]);
  };
  canvas.onpointermove = (event) => {
    const before = fingers.size > 1 && pair();
    if (fingers.has(event.pointerId)) fingers.set(event.pointerId, place(event));
    if (swipe && fingers.has(event.pointerId)) {
      if (swipe.follow(event) !== "sideways") return;
      // It was meant for the slider that it began on.
      swipe = undefined;
      press(last, LEFT);
      actNow();
      move(place(event));
    } else if (before) {
      move(pair().middle);
      tell("pinch", pair().span / before.span);
    } else if (event.pointerType !== "touch" || held !== undefined) {
      move(place(event));
    }
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (fingers.delete(event.pointerId) && swipe?.lift(event) === "tap") press(last, LEFT);
    release();
    actNow();
  };
  // The focus is put where the typing is.
  canvas.onmousedown = (event) => event.preventDefault();
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      move(place(event));
      const unit = WHEEL_UNITS[event.deltaMode];
      if (event.ctrlKey) tell("pinch", Math.exp(-Math.max(-30, Math.min(30, event.deltaY * unit)) * ZOOM_PER_PIXEL));
      else wasm_exports.mouse_wheel(-event.deltaX * unit, -event.deltaY * unit);
    },
    { passive: false },
  );
}
