// A server for the site on loopback, and ways to wait for what a browser shows of it.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";

export const [RED, GREEN] = [0xe5484d, 0x30a46c];
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** Says, in its own time, whether the worker is served. */
export const gate = { worker: () => true };

// In a folder, as on most hosts.
const server = createServer(async (request, response) => {
  if (request.url.endsWith("/worker.js") && !(await gate.worker())) return response.destroy();
  const file = join("site", request.url.replace(/^\/arclab\//, "") || "index.html");
  response.writeHead(existsSync(file) ? 200 : 404, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" });
  response.end(existsSync(file) ? readFileSync(file) : "");
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
server.unref();
export const site = `http://127.0.0.1:${server.address().port}/arclab/`;

export async function eventually(look) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(100)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`never true: ${look}`);
}

/** The places of all pixels of a colour in a PNG, row by row. */
function placesOf(color, png) {
  const { data, width } = PNG.sync.read(png);
  const places = [];
  for (let at = 0; at < data.length / 4; at++) {
    if (data.readUIntBE(4 * at, 3) === color) places.push({ x: at % width, y: Math.floor(at / width) });
  }
  return places;
}

/** The first pixel of the first long row, since a tab's icon may have a few of the same colour. */
export const cornerOf = (color, png) => placesOf(color, png).find(({ y }, at, places) => places[at + 200]?.y === y);

/** By the median, which the few pixels in a tab's icon do not move. */
export function middleOf(color, png) {
  const places = placesOf(color, png);
  const median = (axis) => places.map((place) => place[axis]).sort((a, b) => a - b)[places.length >> 1];
  return places.length > 20 && { x: median("x"), y: median("y") };
}
