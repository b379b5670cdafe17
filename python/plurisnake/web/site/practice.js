// Unranked play: a game's practice boards, or the puzzle of a round that has closed.

import { mountPractice } from "../play/practice.js";
import { address, data, runPage } from "./site.js";

runPage((main) =>
  mountPractice(main, { game: data.game, puzzle: data.puzzle, linkBase: address("view").href }),
);
