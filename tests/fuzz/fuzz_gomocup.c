// Any bytes from a Gomocup manager: one printable reply where it waits for one and none where it
// does not, moves only on free points, and an untouched board after a refusal.
#include "fuzz/engine_rig.h"

static bool manager_waits(const Rig *rig, bool *listing) {
    if (!rig->request)
        return false;
    Text line = rig->sound ? rig->line : text_of("");
    if (text_is(line, "end"))
        return false;
    if (*listing) {
        *listing = !text_is(line, "done");
        return !*listing;
    }
    *listing = text_is(line, "board");
    return !*listing && !text_is(text_take_word(&line), "info");
}

static void check_move(Text reply, const Gomocup *gomocup, const Board *before, bool was_listing) {
    const Board *board = &gomocup->board;
    const Board *asked = was_listing ? &gomocup->listed : before;
    Text first;
    uint64_t x = 0;
    uint64_t y = 0;
    REQUIRE(text_take_until(&reply, ',', &first));
    REQUIRE(text_to_number(first, &x) == NUMBER_OK && x < (uint64_t)board->shape.width);
    REQUIRE(text_to_number(reply, &y) == NUMBER_OK && y < (uint64_t)board->shape.height);
    int cell = (int)y * board->shape.width + (int)x;
    REQUIRE(board_at(asked, cell) == NO_SIDE && board_at(board, cell) == SIDE_X);
    REQUIRE(gomocup->terms.rule == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Rig rig;
    rig_open(&rig, data, size, DIALECT_GOMOCUP);
    const Gomocup *gomocup = &rig.server.gomocup;
    Board before = gomocup->board;
    bool listing = false;
    while (rig_serve_line(&rig)) {
        bool was_listing = listing;
        bool waits = manager_waits(&rig, &listing);
        if (waits) {
            Text reply = rig_take_output(&rig);
            REQUIRE(rig.refused ==
                    (begins_with(reply, "ERROR ") || begins_with(reply, "UNKNOWN ")));
            if (!rig.refused && !begins_with(reply, "OK") && !begins_with(reply, "name=\""))
                check_move(reply, gomocup, &before, was_listing);
        }
        REQUIRE(rig.output.length == 0);
        if (rig.refused || !waits)
            REQUIRE(same_board(&before, &gomocup->board));
        before = gomocup->board;
    }
    rig_close(&rig);
    return 0;
}
