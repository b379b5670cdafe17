// Unranked play: a game's practice boards, or the puzzle of a round that has closed.

import { mountPractice } from "../play/practice.js";
import { data, runPage, siteUrl } from "./site.js";

runPage((main) =>
  mountPractice(main, { game: data.game, puzzle: data.puzzle, linkBase: siteUrl("view").href }),
);
