/* Calls each function of the header wrongly, and prints each answer's status and data. */

#include <math.h>
#include <plurisnake.h>
#include <stdio.h>

static void print(plurisnake_answer *answer) {
    printf("%d %s\n", answer->status, answer->data);
    plurisnake_free_answer(answer);
}

int main(void) {
    const char *puzzle = "{\"game\": \"snake\", \"seed\": 7}";
    plurisnake_bytes absent = {NULL, 9}, empty = {NULL, 0};
    plurisnake_game *game = (plurisnake_game *)&game;

    print(plurisnake_deal(puzzle, NULL));
    print(plurisnake_deal(NULL, &game));
    /* The failure has made it null. */
    print(plurisnake_play(game, "d1+e1", 0));
    print(plurisnake_preview(game, "d1+e1"));
    print(plurisnake_undo(game));
    print(plurisnake_frame(game));
    print(plurisnake_moves(game));
    print(plurisnake_replay(game, NULL));
    plurisnake_free_game(game);
    plurisnake_free_answer(NULL);

    print(plurisnake_resume(absent, SIZE_MAX, &game));
    print(plurisnake_verify(absent, puzzle));
    print(plurisnake_read_file(absent, puzzle, 1));
    print(plurisnake_verify(empty, NULL));
    print(plurisnake_read_file(empty, NULL, 1));
    print(plurisnake_contents(empty));
    print(plurisnake_frames(empty, 0));
    print(plurisnake_convert(empty, NULL));
    print(plurisnake_shared_moves(empty, empty));
    print(plurisnake_solve(empty, 1));
    print(plurisnake_review(empty, 1, 3));

    plurisnake_free_answer(plurisnake_games());
    plurisnake_free_answer(plurisnake_deal(puzzle, &game));
    print(plurisnake_play(game, NULL, 0));
    print(plurisnake_play(game, "z\xff", 0));
    print(plurisnake_play(game, "d1+e1", NAN));
    print(plurisnake_play(game, "a1+g7", 0));
    print(plurisnake_replay(game, "[]"));
    print(plurisnake_moves(game));
    plurisnake_free_game(game);
}
