// Feeds bytes to the readers of all formats, and what they accept to the writers and back.
#undef NDEBUG
#include <assert.h>
#include <string.h>

#include "base/buffer.h"
#include "ttt.h"

enum { PIECE = 4096, LONGEST_LINE = 16384 };

typedef struct {
    Buffer data, reply;
} Answer;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void take_line(void *context, const char *line) {
    Answer *answer = context;
    Text text = text_of(line);
    assert(text_is_printable_ascii(text) && text.length <= LONGEST_LINE);
    char bytes[LONGEST_LINE];
    if (text_skip(&text, "info data "))
        buffer_add(&answer->data, (Text){bytes, text_percent_decode(&text, bytes)});
    else if (!text_skip(&text, "info "))
        buffer_add(&answer->reply, text);
}

static void release(Answer *answer) {
    buffer_release(&answer->data);
    buffer_release(&answer->reply);
}

static bool ask(TttEngine *engine, const char *request, Text data, Answer *answer) {
    while (data.length > 0) {
        char line[sizeof "data " + 3L * PIECE] = "data ";
        Text piece = {data.start, data.length < PIECE ? data.length : PIECE};
        (void)text_percent_encode(piece, line + strlen(line));
        assert(ttt_request(engine, line, NULL, NULL));
        data = text_after(data, piece.length);
    }
    release(answer);
    return ttt_request(engine, request, take_line, answer);
}

static void assert_same_answer(TttEngine *one, TttEngine *other, const char *request) {
    Answer answers[2] = {0};
    assert(ask(one, request, text_of(""), &answers[0]));
    assert(ask(other, request, text_of(""), &answers[1]));
    assert(text_equals(buffer_text(&answers[0].data), buffer_text(&answers[1].data)));
    assert(text_equals(buffer_text(&answers[0].reply), buffer_text(&answers[1].reply)));
    release(&answers[0]);
    release(&answers[1]);
}

// A format refuses the record or can be read again. The full ones refuse nothing, and give the same
// place; what SGF gives is written again byte for byte.
static void check_round_trips(TttEngine *engine) {
    static const char *const requests[] = {"write format=sgf", "write format=ttt",
                                           "write format=psq", "write format=moves"};
    for (int format = 0; format < 4; format++) {
        bool is_full = format < 2;
        TttEngine *other = ttt_open();
        Answer written = {0};
        Answer again = {0};
        if (ask(engine, requests[format], text_of(""), &written))
            assert(ask(other, "read", buffer_text(&written.data), &again));
        else
            assert(!is_full);
        if (format == 1)
            assert_same_answer(engine, other, "show");
        if (format == 0)
            assert_same_answer(engine, other, requests[format]);
        release(&written);
        release(&again);
        ttt_close(other);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const walk[] = {"tree", "header", "comment",  "goto 1",     "line",
                                       "redo", "undo",   "goto end", "goto game=2"};
    TttEngine *engine = ttt_open();
    Answer answer = {0};
    if (ask(engine, size % 2 ? "read" : "read size=15", (Text){(const char *)data, size},
            &answer)) {
        check_round_trips(engine);
        for (size_t i = 0; i < sizeof walk / sizeof *walk; i++)
            (void)ask(engine, walk[i], text_of(""), &answer);
    }
    release(&answer);
    ttt_close(engine);
    return 0;
}
