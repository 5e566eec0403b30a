#include "render.h"

#include <stdio.h>
#include <string.h>

// Numbers fit while they have two digits and the grid fits a screen of 80 by 24.
enum { MAX_NUMBERED_CELLS = 99, MAX_NUMBERED_WIDTH = 13, MAX_NUMBERED_HEIGHT = 11 };
enum { NUMBERED_CELL_WIDTH = 5, TEXT_WIDTH = 79 };

// The parameters of ANSI colour sequences.
static const char *const SIDE_COLOURS[] = {[SIDE_X] = "1;31", [SIDE_O] = "1;36"};
static const char *const LINE_COLOURS[] = {[SIDE_X] = "1;7;31", [SIDE_O] = "1;7;36"};
static const char *const VALUE_COLOURS[] = {
    [VALUE_UNKNOWN] = "2", [VALUE_WIN] = "32", [VALUE_DRAW] = "33", [VALUE_LOSS] = "35"};
static const char FREE_COLOUR[] = "2", RANK_COLOUR[] = "1;32", FORBIDDEN_COLOUR[] = "1;33";

typedef struct {
    const Snapshot *game;
    Style style;
    Overlay overlay;
} Picture;

// What one cell looks like.
typedef struct {
    CellName label;
    const char *colour;
    const char *brackets; // two characters, or NULL
} Face;

bool is_drawn_compactly(const Snapshot *game) {
    return game_cells(game) > MAX_NUMBERED_CELLS || game->setup.width > MAX_NUMBERED_WIDTH ||
           game->setup.height > MAX_NUMBERED_HEIGHT;
}

CellName cell_name(const Snapshot *game, Style style, int cell) {
    CellName name = {"pass"};
    if (cell == PASS)
        return name;
    if (is_drawn_compactly(game))
        (void)snprintf(name.text, sizeof name.text, "%c%d", 'a' + cell % game->setup.width,
                       game->setup.height - cell / game->setup.width);
    else
        (void)snprintf(name.text, sizeof name.text, "%d", cell + style.base);
    return name;
}

static Face free_face(const Picture *picture, int cell) {
    static const CellName words[] = {{"?"}, {"win"}, {"draw"}, {"loss"}};
    static const CellName letters[] = {{"?"}, {"w"}, {"d"}, {"l"}};
    bool compact = is_drawn_compactly(picture->game);
    Overlay overlay = picture->overlay;
    if (picture->game->forbidden[cell])
        return (Face){{"*"}, FORBIDDEN_COLOUR, NULL};
    if (overlay.wrong && *overlay.wrong == cell)
        return (Face){{"?"}, VALUE_COLOURS[VALUE_LOSS], NULL};
    for (int i = 0; i < overlay.count; i++)
        if (overlay.counted[i] == cell)
            return (Face){{{(char)('1' + i)}}, RANK_COLOUR, NULL};
    if (overlay.values) {
        Value value = overlay.values[cell];
        return (Face){compact ? letters[value] : words[value], VALUE_COLOURS[value], NULL};
    }
    CellName label = compact ? (CellName){"."} : cell_name(picture->game, picture->style, cell);
    return (Face){label, FREE_COLOUR, NULL};
}

static Face face_of(const Picture *picture, int cell) {
    const Snapshot *game = picture->game;
    Side side = game->board[cell];
    if (side == NO_SIDE)
        return free_face(picture, cell);
    Face face = {
        {{side_mark(side)}}, (game->in_line[cell] ? LINE_COLOURS : SIDE_COLOURS)[side], NULL};
    if (picture->style.brackets && game->in_line[cell])
        face.brackets = "[]";
    else if (picture->style.brackets && game->last_move == cell)
        face.brackets = "()";
    return face;
}

static void print_label(const Picture *picture, Face face) {
    if (picture->style.colour)
        printf("\033[%sm%s\033[0m", face.colour, face.label.text);
    else
        printf("%s", face.label.text);
}

static void print_numbered_cell(const Picture *picture, int cell, bool ends_row) {
    Face face = face_of(picture, cell);
    int padding = NUMBERED_CELL_WIDTH - (int)strlen(face.label.text) - (face.brackets ? 2 : 0);
    printf("%*s%.1s", padding / 2, "", face.brackets ? face.brackets : "");
    print_label(picture, face);
    printf("%s", face.brackets ? face.brackets + 1 : "");
    if (ends_row)
        putchar('\n');
    else
        printf("%*s|", padding - padding / 2, "");
}

static void print_numbered(const Picture *picture) {
    Setup setup = picture->game->setup;
    for (int row = 0; row < setup.height; row++) {
        for (int column = 0; row > 0 && column < setup.width; column++)
            printf("-----%c", column < setup.width - 1 ? '+' : '\n');
        for (int column = 0; column < setup.width; column++)
            print_numbered_cell(picture, row * setup.width + column, column == setup.width - 1);
    }
}

static void print_column_letters(int width) {
    printf("   ");
    for (int column = 0; column < width; column++)
        printf(" %c", 'a' + column);
    putchar('\n');
}

// Neighbours share the one space between them, so a line along a row is drawn as [X X X].
static void print_gap(const char *left, const char *right) {
    if (left && !right)
        putchar(left[1]);
    else
        putchar(right && !left ? right[0] : ' ');
}

static void print_compact(const Picture *picture) {
    Setup setup = picture->game->setup;
    print_column_letters(setup.width);
    for (int row = 0; row < setup.height; row++) {
        const char *brackets = NULL;
        printf("%2d ", setup.height - row);
        for (int column = 0; column < setup.width; column++) {
            Face face = face_of(picture, row * setup.width + column);
            print_gap(brackets, face.brackets);
            print_label(picture, face);
            brackets = face.brackets;
        }
        print_gap(brackets, NULL);
        printf(" %d\n", setup.height - row);
    }
    print_column_letters(setup.width);
}

void render_board(const Snapshot *game, Style style, Overlay overlay) {
    Picture picture = {game, style, overlay};
    putchar('\n');
    if (is_drawn_compactly(game))
        print_compact(&picture);
    else
        print_numbered(&picture);
    putchar('\n');
    if (memchr(game->forbidden, true, sizeof game->forbidden))
        printf("%c may not play on a *.\n", side_mark(game->turn));
}

void render_sentence(const char *lead, Text sentence) {
    int indent = printf("%s", lead);
    for (int column = indent; sentence.length > 0;) {
        Text word = text_take_word(&sentence);
        if (column > indent && column + 1 + (int)word.length > TEXT_WIDTH)
            column = printf("\n%*s", indent, "") - 1;
        column += printf("%s%.*s", column > indent ? " " : "", (int)word.length, word.start);
    }
    putchar('\n');
}
