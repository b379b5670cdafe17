// The other players of a case's line, and the choice of whom a judgement is also for.

import { el } from "../dom.js";
import { plural, safeText } from "../format.js";

export const aboutMember = ({ first, signals }) =>
  [...(first ? ["sent it first"] : []), ...signals].join(", ");

/**
 * Returns `{element, chosen}`, where `chosen()` gives the ticked players' ids.
 *
 * A penalty starts with nobody ticked. Its first sender, who may only have been copied, has to be
 * ticked alone.
 */
export function groupChoice(group, { isPenalty }) {
  const checkbox = (attributes) =>
    el("input", { type: "checkbox", checked: !isPenalty, ...attributes });
  const boxes = group.map(({ player }) => checkbox({ value: player }));
  const together = boxes.filter((_, place) => !(isPenalty && group[place].first));
  function onchange({ target }) {
    for (const box of target.checked ? together : boxes) box.checked = target.checked;
  }
  const all = together.length === group.length ? "All" : "All but the first sender";
  const row = (member, place) =>
    el(
      "label",
      {},
      boxes[place],
      el("bdi", {}, safeText(member.name)),
      el("small", { class: "muted" }, aboutMember(member)),
    );
  const element = el(
    "fieldset",
    { class: "group-choice" },
    el("legend", {}, `Also for ${plural(group.length, "other")} on this line`),
    together.length > 1 && el("label", {}, checkbox({ onchange }), el("strong", {}, all)),
    el("div", {}, group.map(row)),
  );
  const chosen = () => boxes.filter((box) => box.checked).map((box) => Number(box.value));
  return { element, chosen };
}
