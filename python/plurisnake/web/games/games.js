import { snake } from "./snake.js";
import { wipeout } from "./wipeout.js";

/** The presentation of each game, by the `game` of its frames. */
export const GAMES = { wipeout, snake };
