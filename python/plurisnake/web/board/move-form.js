import { el } from "../dom.js";

/** A text field for typing a move in place of dragging it. */
export function moveForm(playable) {
  const field = el("input", {
    "aria-label": "Move",
    placeholder: playable.input.example,
    required: true,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    playable.play(field.value.trim());
    field.value = "";
  };
  return el(
    "details",
    { class: "move-form" },
    el("summary", {}, "Type a move"),
    el("form", { onsubmit }, field, el("button", {}, "Play")),
  );
}
