// The page's end of the worker. A worker that is busy hears nothing, so cancelling means ending it.

/** A job that is no longer wanted may run this many milliseconds, since a new worker starts cold. */
const GRACE = 200;

/**
 * @param {WebAssembly.Module} module
 * @param {() => void} wake Asks for a frame.
 * @returns {import("./program.js").Host}
 */
export function jobs(module, wake) {
  /** @type {Worker | undefined} */
  let worker;
  /** @type {Uint8Array | undefined} */
  let waiting;
  /** @type {Uint8Array | undefined} */
  let answer;
  /** @type {number | undefined} When the running job began. */
  let began;
  let timer = 0;
  let isBroken = false;

  function next() {
    clearTimeout(timer);
    began = undefined;
    if (!waiting) return;
    if (!worker) {
      worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      worker.postMessage(module);
      worker.onmessage = ({ data }) => {
        answer = data;
        next();
        wake();
      };
      worker.onerror = () => {
        isBroken = true;
        wake();
      };
    }
    worker.postMessage(waiting);
    [waiting, began] = [undefined, performance.now()];
  }

  function end() {
    worker?.terminate();
    worker = undefined;
    next();
  }

  return {
    startJob(_, request) {
      waiting = request;
      if (began === undefined) next();
    },
    cancelJob() {
      waiting = undefined;
      clearTimeout(timer);
      if (began !== undefined) timer = window.setTimeout(end, began + GRACE - performance.now());
    },
    takeAnswer() {
      const taken = answer;
      answer = undefined;
      return taken;
    },
    workerIsBroken: () => (isBroken ? "" : null),
  };
}
