// Firefox and WebKit, each in a real window on the display that the test is given, and worked with xdotool.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { inflateSync } from "node:zlib";
import { GREEN, cornerOf, eventually, middleOf, site } from "./server.mjs";

/** From the corner of the page. */
const [FILE_MENU, COPY_LINK, SPEED_FIELD] = [[30, 20], [50, 127], [260, 132]];
/** The page's panel, whose first pixel is the page's corner. */
const PANEL = 0x191d26;
/** A new profile would otherwise open pages of Mozilla's, and ask its servers for news. */
const QUIET = {
  "browser.aboutwelcome.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "datareporting.policy.dataSubmissionEnabled": false,
  "termsofuse.bypassNotification": true,
  "network.dns.disabled": true,
  "webgl.force-enabled": true,
};

mkdirSync("profile");
const lines = Object.entries(QUIET).map(([name, value]) => `user_pref(${JSON.stringify(name)}, ${JSON.stringify(value)});`);
writeFileSync("profile/user.js", lines.join("\n"));

const BROWSERS = {
  Firefox: ["firefox-esr", "--no-remote", "--profile", "profile", "--width", "1100", "--height", "800"],
  WebKit: [process.env.MINI_BROWSER, "--geometry=1100x800"],
};

const xdotool = (script) => execFileSync("xdotool", script.split(" "));
const screen = () => execFileSync("import", ["-window", "root", "png24:-"], { maxBuffer: 1e8 });
const find = (color) => eventually(() => middleOf(color, screen()));
const clipboard = () => spawnSync("xclip", ["-o", "-selection", "clipboard"], { timeout: 2000 }).stdout.toString();

/** The camera moves to fit the first solution. */
async function targetAtRest() {
  const before = await find(GREEN);
  await sleep(2000);
  const after = await find(GREEN);
  return before.x === after.x && before.y === after.y && after;
}

for (const [name, [program, ...words]] of Object.entries(BROWSERS)) {
  test(`${name} draws, drags, takes a number, and copies with keys and with a click that slips`, async (context) => {
    const browser = spawn(program, [...words, site], { stdio: "ignore" });
    context.after(() => browser.kill() && once(browser, "exit"));
    const corner = await eventually(() => cornerOf(PANEL, screen()));
    const to = ([x, y]) => `mousemove ${corner.x + x} ${corner.y + y} sleep 0.5`;

    const { x, y } = await eventually(targetAtRest);
    xdotool(`mousemove ${x} ${y} sleep 0.5 mousedown 1 sleep 0.5 mousemove ${x - 99} ${y - 50} sleep 0.5 mouseup 1`);
    await eventually(async () => (await find(GREEN)).x < x - 90);

    xdotool(`${to(SPEED_FIELD)} click 1 sleep 1 key --delay 200 2 7 ctrl+a ctrl+c Return`);
    await eventually(() => clipboard() === "27");

    xdotool(`${to(FILE_MENU)} click 1 sleep 1 ${to(COPY_LINK)} mousedown 1 mousemove_relative 1 1 mouseup 1 mousemove_relative 2 0`);
    const link = await eventually(() => clipboard().split("#scene=")[1]);
    assert.match(inflateSync(Buffer.from(link, "base64url")).toString(), /speed = 27/);
  });
}
