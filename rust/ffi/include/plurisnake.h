/* The engine of PluriSnake and Tile Wipeout. The manual is docs/swift-and-c.md.
 *
 * Every function gives an answer, which is never null and which the caller frees. Arguments are
 * only read, and only during the call. Text is UTF-8. A replay is msgpack or JSON. A puzzle is a
 * JSON object of its keys, such as {"game": "snake", "seed": 7}.
 *
 * There is no global state: any thread may call, while no other uses the same game.
 */

#ifndef PLURISNAKE_H
#define PLURISNAKE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum plurisnake_status {
    PLURISNAKE_OK,
    /* The data is a sentence that names the cause. Nothing has changed. */
    PLURISNAKE_BAD_INPUT,
    /* The data is JSON: {move, rule, cell, message}. Nothing has changed. */
    PLURISNAKE_ILLEGAL_MOVE,
    /* The engine panicked. Free the game that it was given, if any. */
    PLURISNAKE_BUG
} plurisnake_status;

typedef struct plurisnake_answer {
    plurisnake_status status;
    size_t size;
    /* JSON, unless the function or the status says otherwise. A NUL follows its `size` bytes. */
    const char *data;
} plurisnake_answer;

typedef struct plurisnake_bytes {
    const void *data;
    size_t size;
} plurisnake_bytes;

/* A game in progress, which records the time and the check of each move. */
typedef struct plurisnake_game plurisnake_game;

/* Both take null, and then do nothing. */
void plurisnake_free_answer(plurisnake_answer *answer);
void plurisnake_free_game(plurisnake_game *game);

/* Playing */

/* Each game with its options: [{name, title, width, options}]. */
plurisnake_answer *plurisnake_games(void);

/* Starts a game, and gives {puzzle, time}: all of its puzzle's keys, and 0.
 * On failure `*game` is null. */
plurisnake_answer *plurisnake_deal(const char *puzzle, plurisnake_game **game);

/* The same, after so many moves of a replay, or all of them for SIZE_MAX. The game keeps the
 * replay's other keys, and `time` is that of the last move kept. */
plurisnake_answer *plurisnake_resume(plurisnake_bytes replay, size_t moves, plurisnake_game **game);

/* Plays a move, and gives the new frame. The move is its text, such as 3R or d1+e1, or JSON as in
 * a replay, such as [0, 3, 4]. `time` is in milliseconds since the board was shown. */
plurisnake_answer *plurisnake_play(plurisnake_game *game, const char *move, double time);

/* What plurisnake_play would answer. */
plurisnake_answer *plurisnake_preview(const plurisnake_game *game, const char *move);

/* Takes the last move back. It gives true, or false if there was none. */
plurisnake_answer *plurisnake_undo(plurisnake_game *game);

/* The position, with `score` and `over` among its keys. See docs/frames.md. */
plurisnake_answer *plurisnake_frame(const plurisnake_game *game);

/* The text of each move so far. */
plurisnake_answer *plurisnake_moves(const plurisnake_game *game);

/* The game so far in canonical msgpack, with its score, times and checks. `keys` is null, or a
 * JSON object with any of `player`, `ticket` and `meta`. */
plurisnake_answer *plurisnake_replay(const plurisnake_game *game, const char *keys);

/* Replays */

/* As `expect`, it accepts the board and the rules that a replay's author chose, however easy. */
#define PLURISNAKE_ANY_PUZZLE "any"

/* The verdict, good or bad, with PLURISNAKE_OK. `expect` is the puzzle that the replay must be on,
 * or PLURISNAKE_ANY_PUZZLE. Null is PLURISNAKE_BAD_INPUT, here and in plurisnake_read_file. */
plurisnake_answer *plurisnake_verify(plurisnake_bytes replay, const char *expect);

/* The first `most` values of a file in msgpack, JSON or text: [{verdict, replay}]. `replay` is the
 * bytes of its canonical msgpack as numbers, or null where the value does not load. */
plurisnake_answer *plurisnake_read_file(plurisnake_bytes file, const char *expect, size_t most);

/* What a replay says: {puzzle, moves, score, times, checks, player, ticket, fingerprint, meta}. */
plurisnake_answer *plurisnake_contents(plurisnake_bytes replay);

/* {frames, refusal}, with the frames from number `first` on. They end before an illegal move. */
plurisnake_answer *plurisnake_frames(plurisnake_bytes replay, size_t first);

/* The replay in the form "msgpack", "json" or "text". */
plurisnake_answer *plurisnake_convert(plurisnake_bytes replay, const char *form);

/* The numbers of the moves that screening counts as shared: [[the game's, the earlier one's]]. */
plurisnake_answer *plurisnake_shared_moves(plurisnake_bytes game, plurisnake_bytes earlier);

/* The solver, which a library has if it was built with the feature `solver`. A search runs on the
 * caller's thread, for about a second at an effort of 1. */

/* The best line found from the end of a replay: {moves, score, optimal}. */
plurisnake_answer *plurisnake_solve(plurisnake_bytes replay, double effort);

/* A move for a person to play at the end of a replay, and what it achieves: {move, reason, cells,
 * line, score, plan}, or null if stopping is best. `plan` is the text of a replay that follows the
 * line. Pass the last hint's, or no bytes: while the game keeps to it, no search is needed. */
plurisnake_answer *plurisnake_hint(plurisnake_bytes replay, double effort, plurisnake_bytes plan);

/* Where a game lost its points: {game, score, par, par_line, outlook, mistakes}, with at most
 * `limit` mistakes. It takes up to four times as long as solving. */
plurisnake_answer *plurisnake_review(plurisnake_bytes replay, double effort, size_t limit);

#ifdef __cplusplus
}
#endif

#endif
