// Feeds bytes to the REPL's reading of replies, as if an engine had written them.
#undef NDEBUG
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "client/reply.h"
#include "io/lines.h"
#include "io/report.h"
#include "render.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_printable(const char *string) {
    for (; *string; string++)
        assert(*string >= ' ' && *string <= '~');
}

// A game must be safe to draw, and must go back to an engine as one whole request.
static void check_game(const Snapshot *game, int base) {
    assert(game->setup.width >= 1 && game->setup.width <= MAX_SIDE);
    assert(game->setup.height >= 1 && game->setup.height <= MAX_SIDE);
    assert(game->setup.rule <= RULE_UNKNOWN && game->ending <= BY_DECLARATION);
    assert((game->turn == NO_SIDE) == (game->result != UNFINISHED));
    assert((game->turn == NO_SIDE) == (game->seat == NO_SIDE));
    for (int cell = game_cells(game); cell < MAX_CELLS; cell++)
        assert(!game->in_line[cell]);
    check_printable(game->request.text);
    render_board(game, (Style){.base = base, .brackets = true, .colour = base == 1}, (Overlay){0});
}

static void check_moves(const int moves[], int count, int cells) {
    for (int i = 0; i < count; i++)
        assert(moves[i] == PASS || (moves[i] >= 0 && moves[i] < cells));
}

// Returns the number of cells that the next reply is read against, as the client would have it.
static int check_line(Text line, ReplyForm form, Numbering numbering) {
    static Reply reply;
    int cells = numbering.cells;
    check_printable(quote(line).text);
    if (!reply_parse(line, form, numbering, &reply))
        return cells;
    assert((reply.kind == REPLY_ERROR) == (reply.code[0] != '\0'));
    check_printable(reply.code);
    check_printable(reply.message);
    for (int cell = cells; cell < MAX_CELLS; cell++)
        assert(reply.values[cell] == VALUE_UNKNOWN);
    if (reply.kind == REPLY_OK && form == HAS_GAME) {
        check_game(&reply.game, numbering.base);
        cells = game_cells(&reply.game);
    }
    check_moves(&reply.move, reply.move != NO_CELL, cells);
    check_moves(reply.moves, reply.move_count, cells);
    return cells;
}

static void check_sentences(Text lines, Numbering numbering) {
    for (Told told; take_told(&lines, numbering, &told);) {
        check_moves(&told.wrong, told.wrong != NO_CELL, numbering.cells);
        check_moves(told.steps, told.step_count, numbering.cells);
    }
}

// Does what lines_fill does, from memory and in pieces of at most `piece` bytes.
static void fill(LineReader *reader, Text *unread, size_t piece) {
    size_t count = unread->length < piece ? unread->length : piece;
    memcpy(reader->block, unread->start, count);
    *unread = (Text){unread->start + count, unread->length - count};
    reader->taken = 0;
    reader->filled = count;
    reader->ended = count == 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static LineReader reader;
    lines_init(&reader, -1);
    Text unread = {(const char *)data, size};
    Text unchecked = unread;
    int base = size % 4 > 0;
    int cells = 9;
    while (!reader.ended) {
        fill(&reader, &unread, size % 251 + 1);
        for (TextLine line; lines_take(&reader, &line);) {
            // However the bytes arrive, the lines are those of the whole.
            Text text;
            (void)text_take_until(&unchecked, '\n', &text);
            TextLine expected = line_of(text);
            assert(line.overlong == expected.overlong);
            if (line.overlong)
                continue;
            assert(line.text.length == expected.text.length);
            assert(memcmp(line.text.start, text.start, line.text.length) == 0);
            for (ReplyForm form = PLAIN; form <= HAS_VALUES; form++)
                cells = check_line(line.text, form, (Numbering){base, cells});
        }
    }
    assert(unchecked.length == 0);
    check_sentences((Text){(const char *)data, size}, (Numbering){base, cells});
    return 0;
}
