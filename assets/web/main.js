// Loads the program and runs its frames. Of miniquad's gl.js only the graphics calls are used.
import { copy, files, reload, tell } from "./files.js";
import { jobs } from "./jobs.js";
import { listenToKeys } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { instantiate } from "./program.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const field = /** @type {HTMLTextAreaElement} */ (document.querySelector("textarea"));
const status = /** @type {HTMLElement} */ (document.querySelector("#status"));
const touchScreen = matchMedia("(pointer: coarse)");
/** A click or a key can take this many frames to become a copy, a download or a field with the focus. */
const FRAMES_IN_A_GESTURE = 3;
/** In milliseconds. A page that loses its graphics sooner would only lose them again. */
const SHORTEST_LIFE = 10_000;
let [isRunning, isAsked] = [false, false];
let afterFrame = () => {};

/** @param {string} message */
function stop(message) {
  isRunning = false;
  status.querySelector("progress")?.remove();
  status.querySelector("p")?.replaceChildren(message);
  status.hidden = false;
}

function frame() {
  if (!isRunning) return;
  try {
    resize(canvas, wasm_exports.resize);
    wasm_exports.frame();
    status.hidden = true;
  } catch (error) {
    stop("arclab has stopped after a fault. Reload the page: your scene was kept.");
    throw error;
  }
  afterFrame();
}

/** WebKit allows copying, picking a file and showing the keyboard only while it handles the user's event. */
function actNow() {
  for (let count = 0; count < FRAMES_IN_A_GESTURE; count++) frame();
}

function wake() {
  if (isAsked) return;
  isAsked = true;
  requestAnimationFrame(() => {
    isAsked = false;
    frame();
  });
}

/** A phone lays its keyboard over the page, so the canvas keeps to the part that is left. */
function fitCanvas() {
  canvas.style.height = visualViewport?.scale === 1 ? `${visualViewport.height}px` : "";
  wake();
}

/** Nothing that was drawn with survives, so the program starts again, once the tab is in sight. */
function recover() {
  tell("hidden", "");
  frame();
  stop("The browser took its graphics back. Tap to go on: your scene was kept.");
  status.onclick = reload;
  const wasReloaded = performance.getEntriesByType("navigation").some((entry) => entry.toJSON().type === "reload");
  if (!wasReloaded || performance.now() > SHORTEST_LIFE) requestAnimationFrame(reload);
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl")) {
    return stop("arclab needs WebGL, which this browser lacks or has switched off. Try another browser, or the desktop app.");
  }
  const response = await fetch("arclab.wasm");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // Compiling the stream would need the server to know the file's type.
  const module = await WebAssembly.compile(await response.arrayBuffer());
  /** @type {import("./program.js").Host} */
  const host = {
    ...files(wake),
    ...jobs(module, wake),
    pixelRatio: () => String(devicePixelRatio),
    isTouchScreen: () => (touchScreen.matches ? "" : null),
  };
  const program = await instantiate(module, host, {
    ...importObject.env,
    run_animation_loop: wake,
    sapp_schedule_update: wake,
    /** @type {(pointer: number, length: number) => void} */
    sapp_set_clipboard(pointer, length) {
      // macroquad empties the clipboard whenever Ctrl+C is held.
      if (length > 0) copy(new TextDecoder().decode(new Uint8Array(wasm_memory.buffer, pointer >>> 0, length)));
    },
  });
  [window.wasm_exports, window.wasm_memory] = [program, program.memory];
  // gl.js raises an alert for each extension that is missing, even one that the app has no use for.
  window.alert = console.warn;
  program.main();
  isRunning = true;

  const keys = listenToKeys(canvas, field, wake, actNow);
  [host.setTyping, afterFrame] = [keys.setTyping, keys.afterFrame];
  listenToPointer(canvas, actNow);
  addEventListener("resize", fitCanvas);
  visualViewport?.addEventListener("resize", fitCanvas);
  addEventListener("blur", () => program.focus(false));
  addEventListener("pagehide", () => {
    tell("hidden", "");
    frame();
  });
  canvas.addEventListener("webglcontextlost", recover);
}

start().catch((error) => stop(`arclab could not be loaded: ${error.message}`));
