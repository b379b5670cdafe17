/* Answers the questions of ../cases.py. */

#define _DEFAULT_SOURCE
#include <plurisnake.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PACE = 250 };

static void print(plurisnake_answer *answer, const char *ending) {
    printf("%s%s", answer->data, ending);
    plurisnake_free_answer(answer);
}

static void verify(const char *hex, const char *expect) {
    size_t size = strlen(hex) / 2;
    unsigned char *replay = malloc(size);
    for (size_t at = 0; at < size; at++) {
        char digits[] = {hex[2 * at], hex[2 * at + 1], '\0'};
        replay[at] = (unsigned char)strtoul(digits, NULL, 16);
    }
    print(plurisnake_verify((plurisnake_bytes){replay, size}, *expect ? expect : PLURISNAKE_ANY_PUZZLE), "\n");
    free(replay);
}

static void play(const char *puzzle, char *steps) {
    plurisnake_game *game;
    plurisnake_free_answer(plurisnake_deal(puzzle, &game));
    printf("[");
    for (int now = PACE; steps != NULL; now += PACE) {
        const char *step = strsep(&steps, " ");
        if (strcmp(step, "undo") == 0) {
            plurisnake_free_answer(plurisnake_undo(game));
            print(plurisnake_frame(game), ",");
        } else {
            print(plurisnake_play(game, step, now), ",");
        }
    }
    plurisnake_answer *replay = plurisnake_replay(game, NULL);
    printf("\"");
    for (size_t at = 0; at < replay->size; at++) {
        printf("%02x", (unsigned char)replay->data[at]);
    }
    printf("\"]\n");
    plurisnake_free_answer(replay);
    plurisnake_free_game(game);
}

int main(void) {
    char *line = NULL;
    size_t room = 0;
    while (getline(&line, &room, stdin) > 0) {
        char *rest = line;
        char *verb = strsep(&rest, "\t"), *first = strsep(&rest, "\t"), *second = strsep(&rest, "\n");
        if (strcmp(verb, "play") == 0) {
            play(first, second);
        } else {
            verify(first, second);
        }
    }
    free(line);
    return EXIT_SUCCESS;
}
