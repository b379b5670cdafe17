// Opens replays from files and links. Each function returns the `replays` option of `mountViewer`,
// or throws an Error whose message is for the user.

import { fromBase64, gunzip, isGzipped } from "../bytes.js";
import { el } from "../dom.js";
import { loadEngine } from "../wasm.js";

const MAX_REPLAYS = 2;
const LARGEST_FILE_MIB = 4;
const LARGEST_FILE = LARGEST_FILE_MIB * 2 ** 20;
const PICK_ONE = "pick one with plurisnake view FILE --index N";

function checkSize(size, what) {
  if (size <= LARGEST_FILE) return;
  const limit = `${what} is over ${LARGEST_FILE_MIB} MiB, and a replay has at most 1 MiB`;
  throw new Error(`${limit}; if it holds many, ${PICK_ONE}`);
}

/** `read()` returns a file's bytes, in any replay form. `damage` is the message if that fails. */
async function open(what, read, damage) {
  const bytes = await read()
    .then((raw) => (isGzipped(raw) ? gunzip(raw, LARGEST_FILE) : raw))
    .catch(() => Promise.reject(new Error(`${what} ${damage}`)));
  checkSize(bytes.length, what);
  const values = (await loadEngine()).readFile(bytes, { expect: "any", most: 2 });
  if (!values.length) throw new Error(`${what} holds no replay`);
  // As on the command line, one value that is not a replay makes the whole file invalid.
  const broken = values.find(({ replay }) => !replay);
  if (!broken && values.length > 1)
    throw new Error(`${what} holds more than one replay; ${PICK_ONE}`);
  const { verdict, replay } = broken ?? values[0];
  return { bytes: replay, verdict };
}

export async function openFiles(files) {
  if (files.length > MAX_REPLAYS) throw new Error("choose one replay, or two to compare");
  const openFile = async (file) => {
    const what = `the file ${file.name}`;
    checkSize(file.size, what);
    const read = async () => new Uint8Array(await file.arrayBuffer());
    const damage = "cannot be read: it is a folder, or a damaged gzip file";
    return { ...(await open(what, read, damage)), name: file.name };
  };
  return Promise.all(files.map(openFile));
}

export async function openLinkedGames(games) {
  if (games.length > MAX_REPLAYS) throw new Error("a link holds one replay, or two to compare");
  const damage = "is cut short or changed; ask for it again, and copy all of it";
  return Promise.all(games.map((game) => open("the link", async () => fromBase64(game), damage)));
}

/** Calls `take` with files dropped on the page. Returns a function that opens a file chooser. */
export function acceptFiles(take) {
  const takeAny = ({ files }) => files.length && take([...files]);
  const listen = (type, isOver, handle) =>
    addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", isOver);
      handle?.(event.dataTransfer);
    });
  listen("dragover", true);
  listen("dragleave", false);
  listen("drop", false, takeAny);

  // It stays in the document, because iOS can collect a detached input while its chooser is open.
  const input = el("input", { type: "file", multiple: true, hidden: true });
  input.addEventListener("change", () => {
    takeAny(input);
    input.value = "";
  });
  document.body.append(input);
  return () => input.click();
}
