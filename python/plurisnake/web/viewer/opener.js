// Opening replays in a served viewer, by a drop or from a file chooser. The server reads them.

import { el } from "../dom.js";
import { post } from "../request.js";
import { button, openDialog } from "../widgets.js";
import { sentence } from "../words.js";

const MOST_FILES = 2;
const LARGEST_FILE_MIB = 4;

function encode(file) {
  if (file.size > LARGEST_FILE_MIB * 2 ** 20) {
    throw new Error(
      `the file ${file.name} is over ${LARGEST_FILE_MIB} MiB, and a replay has at most 1 MiB; open an archive with plurisnake view FILE --index N`,
    );
  }
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () =>
      resolve({ name: file.name, base64: reader.result.split(";base64,")[1] ?? "" });
    reader.onerror = () =>
      reject(new Error(`the file ${file.name} cannot be read; is it a folder?`));
    reader.readAsDataURL(file);
  });
}

/**
 * Takes files dropped on the page and calls `show` with their data. Gives a function that opens a
 * chooser.
 */
export function acceptFiles(show) {
  async function open(files) {
    try {
      if (files.length > MOST_FILES) throw new Error("choose one replay, or two to compare");
      if (files.length) show(await post("/open", { files: await Promise.all(files.map(encode)) }));
    } catch (error) {
      openDialog("That did not open", el("p", {}, sentence(error.message)));
    }
  }

  const listen = (type, isOver, handle) =>
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", isOver);
      handle?.(event);
    });
  listen("dragover", true);
  listen("dragleave", false);
  listen("drop", false, (event) => open([...event.dataTransfer.files]));

  return () =>
    el("input", {
      type: "file",
      multiple: true,
      onchange: (event) => open([...event.target.files]),
    }).click();
}

/** What a served viewer shows in place of a game. */
export function invitation(chooseFiles) {
  const hint = el("p", { class: "muted" }, "Drop two to compare them.");
  const choose = button("folder", "Choose a file", chooseFiles, "primary");
  return el("div", { class: "invitation" }, el("h2", {}, "Drop a replay here"), hint, choose);
}
