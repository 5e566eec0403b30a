#include "records/format.h"

#include <string.h>

#include "records/psq.h"
#include "records/saved_game.h"
#include "records/sgf.h"

const char *const FORMAT_WORDS[] = {"ttt", "sgf", "psq", "moves", NULL};

const MoveContext GOMOKU_MOVES = {
    .setup = {.width = GOMOKU_SIDE, .height = GOMOKU_SIDE, .k = GOMOKU_K, .first = SIDE_X},
    .base = NO_CELL_NUMBERS,
};

Format format_of_name(const char *path) {
    const char *dot = strrchr(path, '.');
    int format = dot ? text_find(text_of(dot + 1), FORMAT_WORDS) : -1;
    return format == FORMAT_SGF || format == FORMAT_PSQ ? (Format)format : FORMAT_TTT;
}

static bool check_bytes(Text file, Record *record) {
    if (file.length > RECORD_LIMIT)
        return record_refuse(record, file.start, "the file is larger than %d MB", RECORD_MEGABYTES);
    if (text_holds(file, '\0'))
        return record_refuse(record, file.start + strlen(file.start),
                             "it holds NUL bytes, as UTF-16 text does; save it as UTF-8 or ASCII");
    return true;
}

static bool check_colours(Record *record) {
    return !restricts_white(record->game.setup) ||
           record_refuse(record, record->board_place, "White began, but in renju Black begins");
}

bool format_read(Text file, MoveContext context, Record *record) {
    *record = (Record){.format = FORMAT_TTT};
    if (!check_bytes(file, record))
        return false;
    (void)text_skip(&file, UTF8_BYTE_ORDER_MARK);
    if (saved_game_recognize(file))
        return saved_game_read(file, record);
    if (psq_recognize(file)) {
        record->format = FORMAT_PSQ;
        return psq_read(file, record) && check_colours(record);
    }
    if (sgf_recognize(file)) {
        record->format = FORMAT_SGF;
        return sgf_read(file, record) && check_colours(record);
    }
    if (move_string_recognize(file)) {
        record->format = FORMAT_MOVES;
        return move_string_read(file, context, record);
    }
    const char *start = take_run(&file, WHITE_SPACE).start;
    if (file.length == 0)
        return record_refuse(record, start, "the file is empty");
    return record_refuse(record, file.start,
                         "this is not a saved game, which starts with '# ttt-game'; nor SGF, a "
                         "Piskvork .psq or moves such as h8i9");
}

static void check_move_string(const Snapshot *game, Setup implied, Remark *refusal) {
    Setup setup = game->setup;
    if (game->move_count == 0)
        remark_add(refusal, "a move string cannot hold a game with no moves");
    else if (setup.first != implied.first)
        remark_add(refusal, "a move string cannot say that %c began", side_mark(setup.first));
    else if (setup.rule != implied.rule)
        remark_add(refusal, "a move string cannot say the rule; this game needs --rule %s",
                   RULE_WORDS[setup.rule]);
    else if (setup.width != implied.width || setup.height != implied.height || setup.k != implied.k)
        remark_add(
            refusal,
            "the moves would mean %dx%d with %d in a row; this game needs --size %dx%d -k %d",
            implied.width, implied.height, implied.k, setup.width, setup.height, setup.k);
}

static bool can_hold(Format format, const Snapshot *game, Setup implied, Remark *refusal) {
    static const char *const names[] = {"a saved game", "SGF", "a .psq", "a move string"};
    *refusal = (Remark){""};
    if ((format == FORMAT_SGF || format == FORMAT_PSQ) && game->setup.k != GOMOKU_K)
        remark_add(refusal, "%s holds only games of five in a row, and this is %d in a row",
                   names[format], game->setup.k);
    else if ((format == FORMAT_PSQ || format == FORMAT_MOVES) && game->start[0])
        remark_add(refusal, "%s cannot hold a game that starts from set-up stones", names[format]);
    else if (format == FORMAT_PSQ && game->setup.rule != RULE_FREESTYLE)
        remark_add(refusal, "a .psq cannot hold the rule %s", RULE_WORDS[game->setup.rule]);
    else if (format == FORMAT_SGF && restricts_white(game->setup))
        remark_add(refusal, "SGF cannot hold a game of renju that O began, since Black is X");
    else if (format == FORMAT_MOVES)
        check_move_string(game, implied, refusal);
    return refusal->text[0] == '\0';
}

bool format_write(Format format, const Snapshot *game, Players players, Setup implied,
                  RecordText *out, Remark *refusal) {
    if (!can_hold(format, game, implied, refusal))
        return false;
    out->text[0] = '\0';
    if (format == FORMAT_TTT)
        saved_game_write(game, players, out);
    else if (format == FORMAT_SGF)
        sgf_write(game, out);
    else if (format == FORMAT_PSQ)
        psq_write(game, out);
    else
        move_string_write(game, out);
    return true;
}
