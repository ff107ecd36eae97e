// Does the slow solves. The first message is the program, and each later one a request.
import { instantiate } from "./program.js";

/** @type {Promise<Program> | undefined} */
let program;
/** @type {Uint8Array | undefined} */
let request;

/** @type {import("./program.js").Host} */
const host = {
  takeRequest: () => request,
  answer: (_, data) => self.postMessage(data, { transfer: [data.buffer] }),
};

self.onmessage = (/** @type {MessageEvent} */ { data }) => {
  if (!program) {
    program = instantiate(data, host, {});
    return;
  }
  const serve = (/** @type {Program} */ it) => {
    request = data;
    it.serve();
  };
  program.then(serve).catch(reportError);
};
