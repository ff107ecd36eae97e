// Files, storage, the clipboard and the address: all that comes to the app as news, or leaves it as data.

/** One byte more than the app takes, so that it can say that a file is too large. */
const LONGEST_FILE = 128 * 2 ** 20 + 1;
const LAST_SCENE = "arclab/last-scene.toml";

/** @type {{ headline: string, attachment?: Uint8Array }[]} */
const news = [];
/** @type {Uint8Array | undefined} */
let attachment;
/** @type {() => void} */
let wake = () => {};
/** @type {string | undefined} As it was last kept, or as `reload` handed it on. */
let lastScene = history.state?.scene;
// iOS forgets the choice of a picker that is not in the page.
const picker = /** @type {HTMLInputElement} */ (document.querySelector("input"));

/** The scene comes back even where storage is switched off. */
export function reload() {
  history.replaceState({ scene: lastScene }, "");
  location.reload();
}

/**
 * @param {"file" | "text" | "pinch" | "problem" | "hidden"} kind
 * @param {string | number} text
 * @param {Uint8Array} [bytes]
 */
export function tell(kind, text, bytes) {
  news.push({ headline: `${kind} ${text}`, attachment: bytes });
  wake();
}

/** @param {File | undefined} file */
async function take(file) {
  if (!file) return;
  try {
    tell("file", file.name, new Uint8Array(await file.slice(0, LONGEST_FILE).arrayBuffer()));
  } catch {
    tell("problem", `cannot open ${file.name}: it is a folder, or cannot be read`);
  }
}

/** @param {DataTransfer | null} data Dropped or pasted. */
export function takeTransfer(data) {
  if (data?.files.length) take(data.files[0]);
  else tell("text", data?.getData("text/plain") ?? "");
}

/** The fragment is then cleared, so that a reload keeps later edits. */
function takeLink() {
  if (!location.hash.startsWith("#scene=")) return;
  tell("text", location.hash);
  history.replaceState(null, "", location.pathname + location.search);
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A site that is not on HTTPS has only the old way.
    const fill = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    addEventListener("copy", fill);
    if (!document.execCommand("copy")) tell("problem", "the browser did not allow copying");
    removeEventListener("copy", fill);
  }
}

/**
 * Storage throws where it is full or switched off.
 * @template T
 * @param {() => T} use
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/**
 * @param {() => void} askForFrame
 * @returns {import("./program.js").Host}
 */
export function files(askForFrame) {
  history.replaceState(null, "");
  takeLink();
  wake = askForFrame;
  picker.onchange = () => take(picker.files?.[0]);
  addEventListener("hashchange", takeLink);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    takeTransfer(event.dataTransfer);
  });
  return {
    nextNews() {
      const next = news.shift();
      attachment = next?.attachment;
      return next?.headline;
    },
    attachment: () => attachment,
    site: () => location.origin + location.pathname,
    pickFile() {
      // Otherwise the same file could not be picked twice running.
      picker.value = "";
      picker.click();
    },
    download(name, data) {
      const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
    readClipboard() {
      const read = async () => tell("text", await navigator.clipboard.readText());
      read().catch(() => tell("problem", "the browser lets only the keys paste here: press Ctrl+V, or Cmd+V"));
    },
    // Each tab comes back with its own last scene, and a new tab with the last of any.
    read: (key) =>
      (key === LAST_SCENE && lastScene) || attempt(() => sessionStorage.getItem(key) ?? localStorage.getItem(key)),
    keep: (key, data) =>
      attempt(() => {
        const text = new TextDecoder().decode(data);
        if (key === LAST_SCENE) {
          lastScene = text;
          sessionStorage.setItem(key, text);
        }
        localStorage.setItem(key, text);
        return "";
      }),
    remove: (key) => attempt(() => [sessionStorage, localStorage].forEach((storage) => storage.removeItem(key))),
    list: (folder) =>
      attempt(() => {
        const keys = Object.keys(localStorage).filter((key) => key.startsWith(folder));
        return keys.map((key) => key.slice(folder.length)).join("\n");
      }),
  };
}
