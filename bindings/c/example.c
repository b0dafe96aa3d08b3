/* Prints what the tables know of one position. An argument names folders of larger tables. */

#include <stdio.h>
#include <stdlib.h>

#include "clockmate_tb.h"

#define SQUARE(file, rank) (UINT64_C(1) << ((file) - 'a' + 8 * ((rank) - 1)))

static void check(cm_status status) {
    if (status != CM_OK) {
        fprintf(stderr, "error %d: %s\n", (int)status, cm_message());
        exit(EXIT_FAILURE);
    }
}

int main(int argc, char **argv) {
    const cm_position position = {
        .white = SQUARE('d', 2) | SQUARE('c', 2),
        .black = SQUARE('a', 3),
        .kings = SQUARE('d', 2) | SQUARE('a', 3),
        .pawns = SQUARE('c', 2),
        .clock = 96,
        .white_to_move = true,
    };
    cm_tables *tables;
    cm_value value;
    cm_moves ranked;
    cm_ladder ladder;

    check(cm_open(argc > 1 ? argv[1] : NULL, 0, &tables));
    check(cm_probe(tables, &position, &value));
    check(cm_rank_moves(tables, &position, &ranked));
    check(cm_read_ladder(tables, &position, &ladder));
    cm_close(tables);

    const cm_move best = ranked.moves[0];
    printf("outcome %d, mate in %u, by %c%c%c%c\n", value.outcome, value.mate_in,
           'a' + best.from % 8, '1' + best.from / 8, 'a' + best.to % 8, '1' + best.to / 8);
    for (size_t i = 0; i < ladder.count; i++) {
        const cm_run run = ladder.runs[i];
        printf("clocks %u to %u: mate in %u\n", run.from, run.to, run.value.mate_in);
    }
    return EXIT_SUCCESS;
}
