// A game as a file tells it, before the engine has judged it, and what all formats' readers and
// writers share.
#ifndef TTT_REPL_RECORDS_RECORD_H
#define TTT_REPL_RECORDS_RECORD_H

#include "client/game.h"
#include "io/report.h"

typedef enum { FORMAT_TTT, FORMAT_SGF, FORMAT_PSQ, FORMAT_MOVES } Format;

// Words for the user. They are safe to print, and are cut short if need be.
typedef struct {
    char text[1024];
} Remark;

// A game in any format. None takes more than 12 bytes for a cell.
typedef struct {
    char text[MAX_CELLS * 12];
} RecordText;

// Every Text and place points into the file.
typedef struct {
    Format format;
    Text request;  // a saved game's `new`, for the engine as it stands; the other formats fill:
    Snapshot game; // only the setup, the start and the moves
    Text move_texts[MAX_CELLS]; // how each move was written
    const char *board_place, *start_place;
    Players players;   // in a saved game only
    Text unknown_rule; // its name, if the file declares one that ttt does not play
    bool has_extras;   // comments, times, variations: what writing the game again would lose
    Remark notes;      // sentences, each with its line end

    const char *fault_place;
    Remark fault;
} Record;

PRINTF_LIKE(2, 3) void remark_add(Remark *remark, const char *format, ...);
PRINTF_LIKE(2, 3) void record_write(RecordText *out, const char *format, ...);

// Notes what is wrong and where, and returns false.
PRINTF_LIKE(3, 4) bool record_refuse(Record *record, const char *place, const char *format, ...);

// Takes the sides of a gomoku board.
bool record_set_board(Record *record, Text width, Text height);

// Finds the cell in a column and a row, both counted from 0 at the top left.
bool record_find_cell(Record *record, Text written, int column, int row, int *cell);

bool record_add_move(Record *record, Text written, int column, int row);

// Takes the rule from its name, which may go on, as in Standard2 or "Renju (RIF)".
void record_name_rule(Record *record, Text name);

// In other programs' renju it is Black who may not foul; in ttt's, it is whoever began.
static inline bool restricts_white(Setup setup) {
    return setup.rule == RULE_RENJU && setup.first == SIDE_O;
}

// Takes a line off `rest`, and trims it. LF, CR LF and CR all end one.
Text take_line(Text *rest);

// Takes off `rest` what it starts with of these bytes, in any letter case.
Text take_run(Text *rest, const char *bytes);

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyz"
#define WHITE_SPACE " \t\r\n\v\f"

#endif
