import { snake } from "./snake/snake.js";
import { wipeout } from "./wipeout/wipeout.js";

/** How each game is drawn, played and explained, keyed by its name. Add a new game here. */
export const GAMES = { wipeout, snake };
