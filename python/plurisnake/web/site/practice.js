// Unranked play: a game's practice boards, or the puzzle of a round that has closed.

import { allowSolving } from "../analysis-policy.js";
import { mountPractice } from "../play/practice.js";
import { data, runPage, siteUrl } from "./site.js";

if (data.maySolve) allowSolving(data.puzzle);
runPage((main) =>
  mountPractice(main, { game: data.game, puzzle: data.puzzle, linkBase: siteUrl("view").href }),
);
