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
    assert(game->setup.rule <= RULE_RENJU);
    assert((game->turn == NO_SIDE) == (game->result != UNFINISHED));
    assert(game->move_count >= 0 && game->move_count <= game_cells(game));
    for (int i = 0; i < game->move_count; i++)
        assert(game->moves[i] >= 0 && game->moves[i] < game_cells(game));
    for (int cell = game_cells(game); cell < MAX_CELLS; cell++)
        assert(!game->in_line[cell]);
    NewRequest request = game_request(game, base);
    check_printable(request.text);
    assert(strlen(request.text) < sizeof request.text - 1);
    render_board(game, (Style){.base = base, .brackets = true, .colour = base == 1}, (Overlay){0});
}

static void check_cells(const int list[], int count, int cells) {
    for (int i = 0; i < count; i++)
        assert(list[i] >= 0 && list[i] < cells);
}

// The coach names these cells, and takes the first rated move and a threat's cell for granted.
static void check_analysis(const Reply *reply, int cells) {
    assert((reply->rated_count > 0) == ((reply->parts & HAS_RATINGS) != 0));
    for (int i = 0; i < reply->rated_count; i++) {
        assert(reply->rated[i].length > 0 && abs(reply->rated[i].score) <= MAX_SCORE);
        check_cells(reply->rated[i].line, reply->rated[i].length, cells);
    }
    assert(reply->graded_count <= cells);
    for (int i = 0; i < reply->graded_count; i++)
        check_cells(&reply->graded[i].better, 1, cells);
    assert(reply->aim == AIM_NONE || reply->cell_count > 0);
    check_cells(reply->cells, reply->cell_count, cells);
}

// Returns the number of cells that the next reply is read against, as the client would have it.
static int check_line(Text line, int base, int cells) {
    static Reply reply;
    check_printable(quote(line).text);
    if (!reply_parse(line, base, cells, &reply))
        return cells;
    assert(reply.kind == REPLY_OK || reply.parts == 0);
    assert((reply.kind == REPLY_ERROR) == (reply.code[0] != '\0'));
    check_printable(reply.code);
    check_printable(reply.message);
    assert(!reply_foul(&reply) || reply.kind == REPLY_ERROR);
    check_analysis(&reply, cells);
    if (reply.parts & HAS_MOVE)
        assert(reply.move >= 0 && reply.move < cells);
    for (int cell = cells; cell < MAX_CELLS; cell++)
        assert(reply.values[cell] == VALUE_UNKNOWN);
    if (!(reply.parts & HAS_GAME))
        return cells;
    check_game(&reply.game, base);
    return game_cells(&reply.game);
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
            cells = check_line(line.text, base, cells);
        }
    }
    assert(unchecked.length == 0);
    return 0;
}
