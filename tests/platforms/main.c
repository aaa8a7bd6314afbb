/* Plays the contest, prints its hashes, and writes its last save to the file that is named. main.mjs does the same. */
#include <inttypes.h>
#include <stdio.h>

#include "contest.h"

int main(int count, char **arguments) {
    const char *error = count == 2 ? contest_play() : "usage: contest FILE";
    if (error) {
        fprintf(stderr, "%s\n", error);
        return 1;
    }
    printf("state %016" PRIx64 "\nevents %" PRIu32 " %016" PRIx64 "\n", contest_hash(), contest_event_count(),
           contest_event_hash());
    FILE *file = fopen(arguments[1], "wb");
    if (!file) return 1;
    size_t written = fwrite(contest_save(), 1, contest_save_size(), file);
    return fclose(file) != 0 || written != contest_save_size();
}
