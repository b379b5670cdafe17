// The players whom this browser follows, and the ranking among them.

import { el } from "../dom.js";
import { openSmallDialog } from "./forms.js";
import { client, note, playerId } from "./site.js";

/** A ranking accepts 500 player ids, including the user's own. */
const MAX_FRIENDS = 499;

const friends = () => client.memory.get("friends") ?? [];

export function connectFollowButton(control) {
  const id = Number(control.dataset.follow);
  const update = () => control.setAttribute("aria-pressed", friends().includes(id));
  control.addEventListener("click", () => {
    const others = friends().filter((friend) => friend !== id);
    client.memory.set(
      "friends",
      friends().includes(id) ? others : [...others, id].slice(-MAX_FRIENDS),
    );
    update();
  });
  update();
}

export function connectFriendsTab(tab) {
  const players = new Set([playerId(), ...friends()].filter((id) => id !== null));
  tab.search = `players=${[...players].join()}`;
  tab.addEventListener("click", (event) => {
    if (friends().length) return;
    event.preventDefault();
    openSmallDialog(
      "You follow nobody yet",
      el(
        "p",
        {},
        "Open a player's page by their name in any ranking, and press Follow. This tab then ranks you among those whom you follow.",
      ),
      note(
        "The list stays in this browser. The tab's address holds it too, so you can send that to the others.",
      ),
    );
  });
}
