// The scrubber, the buttons and the keys that drive a Playback.

import { el, fill } from "../dom.js";
import { button, icon, iconButton, keyTable, openDialog } from "../widgets.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

const KEYS = [
  [["←", "→"], "Back or on by one move"],
  [["Home", "End"], "To the start or the end"],
  [["Space"], "Play or pause"],
  [["-", "+"], "Slower or faster"],
  [["B"], "The best found from here, on or off"],
  [["U"], "Take back the last move of your line"],
  [["Esc"], "Back to the game"],
  [["R"], "The rules"],
  [["?"], "These keys"],
];

export const openKeys = () => openDialog("Keys", keyTable(KEYS));

/** What each key does to the playback. */
export function playbackKeys(playback) {
  const shift = (by) => () =>
    playback.set({ speed: SPEEDS[SPEEDS.indexOf(playback.speed) + by] ?? playback.speed });
  return {
    ArrowLeft: () => playback.back(),
    ArrowRight: () => playback.watch(playback.step + 1),
    Home: () => playback.seek(0),
    End: () => playback.seek(playback.last),
    " ": () => playback.toggle(),
    "-": shift(-1),
    "+": shift(1),
    "=": shift(1),
  };
}

export function controls(playback) {
  const act = playbackKeys(playback);
  const scrubber = el("input", {
    type: "range",
    min: 0,
    "aria-label": "Move",
    oninput: () => playback.seek(scrubber.valueAsNumber),
  });
  const toggle = iconButton("play", "Play", act[" "], "primary");
  const counter = el("span", { class: "counter number", "aria-hidden": "true" });
  const options = SPEEDS.map((value) => el("option", { value }, `${value}×`));
  const speed = el(
    "select",
    { "aria-label": "Speed", onchange: () => playback.set({ speed: Number(speed.value) }) },
    options,
  );
  const pace = button("clock", "Recorded pace", () => playback.set({ paced: !playback.paced }));

  playback.addEventListener("change", () => {
    const { step, last, playing, hasTimes } = playback;
    Object.assign(scrubber, { max: last, value: step, ariaValueText: `Move ${step} of ${last}` });
    scrubber.style.setProperty("--done", last ? step / last : 0);
    counter.textContent = `${step} / ${last}`;
    const label = playing ? "Pause" : "Play";
    if (toggle.title !== label)
      Object.assign(fill(toggle, icon(label.toLowerCase())), { ariaLabel: label, title: label });
    speed.value = playback.speed;
    Object.assign(pace, {
      ariaPressed: playback.paced && hasTimes,
      disabled: !hasTimes,
      title: hasTimes ? "" : "No times were recorded",
    });
  });

  const buttons = [
    iconButton("first", "To the start", act.Home),
    iconButton("previous", "Previous move", act.ArrowLeft),
    toggle,
    iconButton("next", "Next move", act.ArrowRight),
    iconButton("last", "To the end", act.End),
  ];
  return [
    scrubber,
    el("div", { class: "playback-buttons" }, buttons),
    el("div", { class: "speed-controls" }, counter, pace, speed),
  ];
}
