/* Plays a short game, verifies its replay, and saves it under the name that is given. */

#include <plurisnake.h>
#include <stdio.h>
#include <stdlib.h>

static const char PUZZLE[] = "{\"game\": \"wipeout\", \"seed\": 7}";

static plurisnake_answer *must(plurisnake_answer *answer) {
    if (answer->status != PLURISNAKE_OK) {
        fprintf(stderr, "%s\n", answer->data);
        exit(EXIT_FAILURE);
    }
    return answer;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s FILE\n", argv[0]);
        return EXIT_FAILURE;
    }

    plurisnake_game *game;
    plurisnake_free_answer(must(plurisnake_deal(PUZZLE, &game)));
    plurisnake_free_answer(must(plurisnake_play(game, "3R", 1500)));
    plurisnake_free_answer(must(plurisnake_play(game, "1L", 2100)));
    plurisnake_free_answer(must(plurisnake_undo(game)));
    plurisnake_free_answer(must(plurisnake_play(game, "cU", 3000)));

    plurisnake_answer *replay = must(plurisnake_replay(game, "{\"player\": \"ada\"}"));
    plurisnake_free_game(game);

    plurisnake_bytes bytes = {replay->data, replay->size};
    plurisnake_answer *verdict = must(plurisnake_verify(bytes, PUZZLE));
    puts(verdict->data);
    plurisnake_free_answer(verdict);

    FILE *file = fopen(argv[1], "wb");
    if (file == NULL || fwrite(bytes.data, 1, bytes.size, file) != bytes.size || fclose(file) != 0) {
        perror(argv[1]);
        return EXIT_FAILURE;
    }
    plurisnake_free_answer(replay);
    return EXIT_SUCCESS;
}
