// Any bytes as requests: each gets one printable reply, and one that fails changes nothing.
#include "engine_rig.h"

// A sanitizer takes a large table for a runaway allocation.
static bool asks_for_large_table(Text script) {
    for (; script.length > 5; script = text_after(script, 1)) {
        if (!text_is((Text){script.start, 5}, "hash="))
            continue;
        Text digits = {script.start + 5, 0};
        while (5 + digits.length < script.length && digits.start[digits.length] >= '0' &&
               digits.start[digits.length] <= '9')
            digits.length++;
        uint64_t megabytes = 0;
        if (text_to_number(digits, &megabytes) == NUMBER_OK && megabytes > 64 && megabytes <= 65536)
            return true;
    }
    return false;
}

static bool same_game(const Game *a, const Game *b) {
    return same_board(&a->board, &b->board) && a->first == b->first && a->result == b->result &&
           a->move_count == b->move_count &&
           memcmp(a->moves, b->moves, (size_t)a->move_count * sizeof *a->moves) == 0;
}

static bool same_settings(Settings a, Settings b) {
    return a.hash_mb == b.hash_mb && a.base == b.base && a.info == b.info;
}

static void check_reply(Rig *rig) {
    Text reply;
    do
        reply = rig_take_output(rig);
    while (begins_with(reply, "info "));
    REQUIRE(rig->sound != begins_with(reply, "error bad-line "));
    REQUIRE(text_is(text_take_word(&reply), rig->refused ? "error" : "ok"));
    for (Text word; !rig->refused && (word = text_take_word(&reply)).length > 0;)
        REQUIRE(memchr(word.start + 1, '=', word.length - 1));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (asks_for_large_table((Text){(const char *)data, size}))
        return 0;
    static Rig rig;
    rig_open(&rig, data, size, DIALECT_OWN);
    const Session *session = &rig.server.engine->session;
    Game game = session->record.game;
    Settings settings = session->settings;
    uint64_t seed = session->search.seed;
    while (rig_serve_line(&rig)) {
        if (rig.request)
            check_reply(&rig);
        REQUIRE(rig.output.length == 0);
        if (rig.refused || !rig.request)
            REQUIRE(same_game(&game, &session->record.game) &&
                    same_settings(settings, session->settings) && seed == session->search.seed);
        game = session->record.game;
        settings = session->settings;
        seed = session->search.seed;
    }
    rig_close(&rig);
    return 0;
}
