// Loads the program and runs its frames. Of miniquad's gl.js only the graphics calls are used.
import { copy, files, tell } from "./files.js";
import { jobs } from "./jobs.js";
import { listenToKeys } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { instantiate } from "./program.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const field = /** @type {HTMLTextAreaElement} */ (document.querySelector("textarea"));
const status = /** @type {HTMLElement} */ (document.querySelector("#status"));
let [isRunning, isAsked] = [false, false];

/** @param {string} message */
function stop(message) {
  isRunning = false;
  status.querySelector("progress")?.remove();
  status.querySelector("p")?.replaceChildren(message);
  status.hidden = false;
}

function frame() {
  isAsked = false;
  if (!isRunning) return;
  try {
    resize(canvas, wasm_exports.resize);
    wasm_exports.frame();
    status.hidden = true;
  } catch (error) {
    stop("arclab has stopped after a fault. Reload the page: your scene was kept.");
    throw error;
  }
}

function wake() {
  if (!isAsked) requestAnimationFrame(frame);
  isAsked = true;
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
  const host = { ...files(wake), ...jobs(module, wake), pixelRatio: () => String(devicePixelRatio) };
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
  program.main();
  isRunning = true;

  listenToPointer(canvas);
  Object.assign(host, listenToKeys(canvas, field, wake));
  addEventListener("resize", wake);
  addEventListener("blur", () => program.focus(false));
  addEventListener("pagehide", () => {
    tell("hidden", "");
    frame();
  });
  canvas.addEventListener("webglcontextlost", () => stop("The browser took its graphics back. Reload the page: your scene was kept."));
}

start().catch((error) => stop(`arclab could not be loaded: ${error.message}`));
