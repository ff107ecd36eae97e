// A server for the site on loopback, and a tab that is driven as a user would.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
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
export const site = `http://127.0.0.1:${server.address().port}/arclab/`;

const browser = await chromium.launch({
  executablePath: process.env.PATH.split(":").map((folder) => join(folder, "chromium")).find(existsSync),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
});
after(async () => {
  await browser.close();
  server.close();
});

export async function eventually(look) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(100)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`never true: ${look}`);
}

class Tab {
  constructor(page) {
    this.page = page;
  }

  async open(address = site) {
    await this.page.goto(address);
    await this.page.waitForSelector("#status", { state: "hidden", timeout: 120_000 });
    await this.frames(8);
  }

  async frames(count = 4) {
    for (let i = 0; i < count; i++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** The middle of all pixels of a colour. */
  find(color) {
    return eventually(async () => {
      const { data, width } = PNG.sync.read(await this.page.screenshot({ scale: "css" }));
      let [x, y, count] = [0, 0, 0];
      for (let at = 0; at < data.length / 4; at++) {
        if (data.readUIntBE(4 * at, 3) === color) [x, y, count] = [x + (at % width), y + Math.floor(at / width), count + 1];
      }
      return count > 20 && { x: x / count, y: y / count };
    });
  }

  async scene() {
    return (await this.page.evaluate(() => localStorage.getItem("arclab/last-scene.toml"))) ?? "";
  }

  async value(key) {
    const found = (await this.scene()).match(new RegExp(`^${key} = (.*)$`, "m"));
    return found && JSON.parse(found[1]);
  }

  async drag(from, ...path) {
    const { mouse } = this.page;
    await mouse.move(from.x, from.y);
    await mouse.down();
    for (const { x, y } of path) {
      await this.frames();
      await mouse.move(x, y);
    }
    await this.frames();
    await mouse.up();
    await this.frames();
  }

  /** With no frame between press and release, which on a slow machine would make it a long press. */
  async click(x, y) {
    await this.page.mouse.move(x, y);
    await this.frames();
    await this.page.evaluate(([x, y]) => {
      const event = { clientX: x, clientY: y, pointerId: 1, pointerType: "mouse", button: 0 };
      for (const type of ["pointerdown", "pointerup"]) document.querySelector("canvas").dispatchEvent(new PointerEvent(type, event));
    }, [x, y]);
    await this.frames();
  }

  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  async paste(text) {
    await this.page.evaluate((it) => navigator.clipboard.writeText(it), text);
    await this.page.keyboard.press("Control+v");
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

/** A test in a fresh profile, which also fails on any page error or outside request. */
export function inTab(name, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({
      viewport: { width: 1000, height: 640 },
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    const faults = [];
    context.on("weberror", (fault) => faults.push(fault.error().message));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => request.url().startsWith(site) || faults.push(request.url()));
    const newTab = async () => new Tab(await context.newPage());
    try {
      await body(await newTab(), newTab);
    } finally {
      gate.worker = () => true;
      await context.close();
    }
    assert.deepEqual(faults, []);
  });
}
