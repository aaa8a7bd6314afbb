/* A top-down game on the roster's tables. docs/engine.md is a guide to these files. */
#include "headless.h"
#include "screen.h"

int main(int count, char **words) {
    Options options = read_options(count, words);
    setvbuf(stdout, NULL, _IOLBF, 0);
    Match *match = match_open(&options);
    if (!match) return 1;
    bool fine =
        options.bots || options.mode == MODE_SERVER ? run_headless(match, &options) : run_window(match, &options);
    match_close(match);
    return !fine;
}
