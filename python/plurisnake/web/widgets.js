// Icons, buttons, notices, dialogs and keyboard helpers.

import { dialogParent } from "./active-component.js";
import { el, fill, svg } from "./dom.js";

const ICONS = {
  back: "M19 12H5m6-6-6 6 6 6",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  book: "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5v13",
  bulb: "M9.5 21h5M9 17.5c0-3-3-3.5-3-8a6 6 0 0 1 12 0c0 4.5-3 5-3 8z",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  check: "M5 12.5l4.5 4.5L19 7.5",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 4v5l3 2",
  cross: "M6 6l12 12M18 6 6 18",
  download: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  first: "M6 5v14M18 6l-6 6 6 6",
  flag: "M5 21V4h13l-3 4.5 3 4.5H5",
  folder: "M3 6h7l2 2.5h9V19H3z",
  help: "M8.5 9a3.5 3.5 0 1 1 5.5 2.9c-1.2.8-2 1.4-2 2.9M12 19v.01",
  info: "M12 11v7M12 6v.01",
  last: "M18 5v14M6 6l6 6-6 6",
  link: "M10 14l4-4M11 6.5l1-1a4.6 4.6 0 0 1 6.5 6.5l-1 1M13 17.5l-1 1A4.6 4.6 0 0 1 5.5 12l1-1",
  next: "M9 6l6 6-6 6",
  pause: "M7 5h2v14H7zM15 5h2v14h-2z",
  play: "M8 5l11 7-11 7z",
  previous: "M15 6l-6 6 6 6",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
};

export const errorNotice = (words) => el("p", { class: "notice bad", role: "alert" }, words);

export function icon(name) {
  return svg(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}

export function button(iconName, label, onclick, kind = "") {
  return el(
    "button",
    { type: "button", class: kind, onclick },
    iconName && icon(iconName),
    el("span", {}, label),
  );
}

export function iconButton(iconName, label, onclick, kind = "quiet") {
  return el(
    "button",
    { type: "button", class: `icon-only ${kind}`, "aria-label": label, title: label, onclick },
    icon(iconName),
  );
}

/** Copies a field or an element's text. With no clipboard API (plain HTTP), it selects the text. */
export function copyButton(element, kind) {
  async function copy() {
    try {
      await navigator.clipboard.writeText(element.value ?? element.textContent);
      fill(control, "Copied");
    } catch {
      if (element.select) element.select();
      else getSelection().selectAllChildren(element);
      fill(control, "Selected: copy it");
    }
  }
  const control = button(null, "Copy", copy, kind);
  return control;
}

/** Opens a modal dialog, which leaves the document when it closes. */
export function openDialog(title, ...content) {
  const close = () => dialog.close();
  const header = el("header", {}, el("h2", {}, title), iconButton("cross", "Close", close));
  const dialog = el(
    "dialog",
    { "aria-label": title, closedby: "any", onclose: () => dialog.remove() },
    header,
    content,
  );
  dialogParent().append(dialog);
  dialog.showModal();
  return dialog;
}

/** The letter at this key's position on a US keyboard, whatever the layout. */
export const physicalKey = ({ code }) => code.match(/^Key([A-Z])$/)?.[1].toLowerCase();

/** The key's name, with letters in lower case. A non-Latin letter is named by its position. */
export function keyName(event) {
  const { key } = event;
  if (key.length > 1) return key;
  return key < "\x7f" ? key.toLowerCase() : (physicalKey(event) ?? key);
}

/** An event's target, even inside a shadow root. */
export const targetOf = (event) => event.composedPath()[0];

/** Whether a key press is meant for something other than the page's own shortcuts. */
export function shouldIgnoreKey(event) {
  const target = targetOf(event);
  return (
    target.matches?.("textarea, input:not([type=range])") ||
    target.isContentEditable ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    [document, dialogParent()].some((parent) => parent.querySelector("dialog[open]"))
  );
}

/** A table of `[keys, meaning]`. */
export function keyTable(rows) {
  const caps = (keys) => keys.map((key) => [el("kbd", {}, key), " "]);
  const row = ([keys, meaning]) =>
    el("tr", {}, el("th", { scope: "row" }, caps(keys)), el("td", {}, meaning));
  return el("table", { class: "keys" }, el("tbody", {}, rows.map(row)));
}

/** Fills a `<dl>` with `[name, value]` pairs. */
export function fillDefinitions(list, pairs) {
  return fill(
    list,
    pairs.map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value))),
  );
}
