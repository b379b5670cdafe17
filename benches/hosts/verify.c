/* Prints the least processor time of a call, in microseconds. The file has replays, each after
 * its size in four bytes. */

#include <plurisnake.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { ROUNDS = 15 };

int main(void) {
    static unsigned char file[1 << 24];
    size_t length = fread(file, 1, sizeof file, stdin);
    double least = 1e9;
    for (int round = 0; round < ROUNDS; round++) {
        clock_t start = clock();
        int count = 0;
        uint32_t size;
        for (size_t at = 0; at < length; at += sizeof size + size, count++) {
            memcpy(&size, file + at, sizeof size);
            plurisnake_bytes replay = {file + at + sizeof size, size};
            plurisnake_free_answer(plurisnake_verify(replay, PLURISNAKE_ANY_PUZZLE));
        }
        double each = 1e6 * (double)(clock() - start) / CLOCKS_PER_SEC / count;
        least = each < least ? each : least;
    }
    printf("%f\n", least);
}
