// Any bytes from a Gomocup manager: one printable reply where it waits for one and none where it
// does not, no foul and no move on a stone, and untouched stones after a refusal.
#include "engine_rig.h"

// Yixin-Board waits for no reply to some commands, but shows a refusal.
typedef enum { NO_REPLY, REFUSAL_ONLY, ONE_REPLY } Awaited;

static const char *const ANSWERED_LISTS[] = {"board", "swap2board", NULL};
static const char *const SILENT_LISTS[] = {"yxboard", "yxquerydatabaseall", NULL};
static const char *const SILENT[] = {
    "yxstop",       "yxshowinfo",   "yxhashclear",  "yxblockreset", "yxblockpathreset",
    "yxswap2step1", "yxswap2step2", "yxswap2step3", NULL,
};

// `at_done` is what the open list will be answered with, or NO_REPLY if there is none.
static Awaited awaited(const Rig *rig, Awaited *at_done) {
    Text line = rig->sound ? rig->line : text_of("");
    if (!rig->request || text_is(line, "end"))
        return NO_REPLY;
    if (*at_done != NO_REPLY) {
        Awaited reply = text_is(line, "done") ? *at_done : NO_REPLY;
        *at_done = reply == NO_REPLY ? *at_done : NO_REPLY;
        return reply;
    }
    if (text_find(line, ANSWERED_LISTS) >= 0)
        *at_done = ONE_REPLY;
    else if (text_find(line, SILENT_LISTS) >= 0)
        *at_done = REFUSAL_ONLY;
    else if (text_find(line, SILENT) >= 0)
        return REFUSAL_ONLY;
    return *at_done != NO_REPLY || text_is(text_take_word(&line), "info") ? NO_REPLY : ONE_REPLY;
}

static int read_point(Text point, Shape shape) {
    Text first;
    int x = 0;
    int y = 0;
    REQUIRE(text_take_until(&point, ',', &first));
    REQUIRE(text_to_int(first, 0, shape.width - 1, &x));
    REQUIRE(text_to_int(point, 0, shape.height - 1, &y));
    return y * shape.width + x;
}

static void check_opening(Text reply, const Board *board) {
    for (int i = 0; i < 3; i++)
        REQUIRE(board_at(board, read_point(text_take_word(&reply), board->shape)) ==
                (i == 1 ? OPPONENT : OWN));
    REQUIRE(reply.length == 0 && board->marks == 3);
}

static void check_move(Text reply, const Match *match, const Board *asked) {
    Stones stones = match->stones;
    int cell = read_point(reply, stones.board.shape);
    REQUIRE(board_at(asked, cell) == NO_SIDE && board_at(&stones.board, cell) != NO_SIDE);
    board_take_back(&stones.board, cell);
    Rule rule = RULE_FREESTYLE;
    REQUIRE(terms_rule(&match->terms, &rule, &(Refusal){0}));
    Board position = stones_position(&stones, rule);
    REQUIRE(board_is_legal(&position, cell));
}

static void check_reply(Rig *rig, const Board *asked) {
    const Match *match = &rig->server.engine->gomocup.match;
    Text reply = rig_take_output(rig);
    REQUIRE(rig->refused == (begins_with(reply, "ERROR ") || begins_with(reply, "UNKNOWN ")));
    if (rig->refused || text_is(reply, "ok") || text_is(reply, "swap") ||
        begins_with(reply, "name=\""))
        return;
    if (begins_with(reply, "FORBID "))
        REQUIRE(reply.length % 4 == 0 && reply.start[reply.length - 1] == '.');
    else if (text_holds(reply, ' '))
        check_opening(reply, &match->stones.board);
    else
        check_move(reply, match, asked);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Rig rig;
    rig_open(&rig, data, size, DIALECT_GOMOCUP);
    Gomocup *gomocup = &rig.server.engine->gomocup;
    const Board *board = &gomocup->match.stones.board;
    Board before = *board;
    Awaited at_done = NO_REPLY;
    while (rig_serve_line(&rig)) {
        const Board *asked = at_done != NO_REPLY ? &gomocup->listed.board : &before;
        Awaited reply = awaited(&rig, &at_done);
        while (reply != NO_REPLY && begins_with(rig.output, "MESSAGE "))
            rig_take_output(&rig);
        if (reply == ONE_REPLY || (reply == REFUSAL_ONLY && rig.refused))
            check_reply(&rig, asked);
        REQUIRE(rig.output.length == 0);
        if (rig.refused || reply == NO_REPLY)
            REQUIRE(same_board(&before, board));
        before = *board;
        gomocup->match.terms.table_kb = 0; // the fuzzer counts a large table as a fault
    }
    rig_close(&rig);
    return 0;
}
