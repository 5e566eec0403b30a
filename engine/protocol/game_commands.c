// The commands that set a game up, play it and show it.
#include "protocol/commands.h"

#include "coach/swap2.h"
#include "protocol/replies.h"
#include "protocol/searching.h"
#include "rules/notation.h"
#include "rules/renju.h"

static const char *const FOUL_NAMES[] = {
    [FOUL_OVERLINE] = "an overline",
    [FOUL_DOUBLE_FOUR] = "a double four",
    [FOUL_DOUBLE_THREE] = "a double three",
};

static bool refuse_as_over(const Game *game, Refusal *refusal) {
    if (game->result == RESULT_DRAW)
        return refuse(refusal, GAME_OVER, "the game is drawn; use undo or new");
    return refuse(refusal, GAME_OVER, "%c has won; use undo or new",
                  game->result == RESULT_X ? 'x' : 'o');
}

bool require_unfinished(const Game *game, Refusal *refusal) {
    if (game->result != RESULT_NONE)
        return refuse_as_over(game, refusal);
    return game->move_count < MAX_MOVES ||
           refuse(refusal, GAME_OVER, "a game has at most %d moves; use undo or new", MAX_MOVES);
}

bool require_known_rule(const Game *game, Refusal *refusal) {
    return game->board.rule != RULE_UNKNOWN ||
           refuse(refusal, UNKNOWN_RULE, "the game's rule is not one that the engine plays");
}

bool require_open_position(const Game *game, Refusal *refusal) {
    if (game->result != RESULT_NONE && !game_ended_off_board(game))
        return refuse_as_over(game, refusal);
    return require_known_rule(game, refusal);
}

bool refuse_for_tree(Session *session) {
    return refuse(&session->refusal, NO_MEMORY, "there is no room for the game to grow");
}

// A well-formed cell that is off the board reads as NO_CELL: that is not the first thing to refuse.
static bool read_cell(Session *session, Shape shape, Text text, int *cell) {
    *cell = text_is(text, "pass") ? PASS : NO_CELL;
    if (*cell == PASS ||
        notation_read_cell(text, shape, session->settings.base, cell) != CELL_MALFORMED)
        return true;
    if (!text.length)
        return refuse(&session->refusal, BAD_CELL,
                      "a cell is missing; give a number such as 5 or a coordinate such as b2");
    return refuse(&session->refusal, BAD_CELL,
                  "%s is not a cell; give one number such as 5 or one coordinate such as b2",
                  quote(text).string);
}

int read_move(Session *session, const Game *game, Text text, MoveUse use) {
    Refusal *refusal = &session->refusal;
    Shape shape = game->board.shape;
    int base = session->settings.base;
    int cell = NO_CELL;
    if (!read_cell(session, shape, text, &cell) ||
        !(use == TO_LOOK_AT ? require_open_position : require_unfinished)(game, refusal))
        return NO_CELL;
    Task task = use == TO_LOOK_AT ? TASK_PLAY : opening_task(game);
    if (task == TASK_CHOOSE || (task == TASK_PLACE && cell == PASS)) {
        refuse(refusal, OUT_OF_TURN,
               task == TASK_CHOOSE ? "swap2 needs a choice now; use choose"
                                   : "swap2 needs a mark here, and no pass");
        return NO_CELL;
    }
    if (cell == PASS && use != TO_LOOK_AT)
        return PASS;
    if (cell == PASS)
        refuse(refusal, BAD_CELL, "a pass is no cell; give a number or a coordinate");
    else if (cell == NO_CELL)
        refuse(refusal, OUT_OF_RANGE, "%s is off the board; cells are %d to %d, or a1 to %c%d",
               quote(text).string, base, shape_cells(shape) - 1 + base, 'a' + shape.width - 1,
               shape.height);
    else if (board_at(&game->board, cell) != NO_SIDE)
        refuse(refusal, OCCUPIED, "cell %d is already taken", cell + base);
    else if (use != TO_PLAY_AS_FOUL && !board_is_legal(&game->board, cell))
        refuse(refusal, FORBIDDEN, "cell %d is forbidden: it makes %s", cell + base,
               FOUL_NAMES[renju_foul(&game->board, cell, game->board.turn)]);
    else
        return cell;
    return NO_CELL;
}

static bool check_list_form(Session *session, Shape shape, Text list) {
    for (bool more = list.length > 0; more;) {
        Text entry;
        int cell = NO_CELL;
        more = text_take_until(&list, ',', &entry);
        if (!read_cell(session, shape, entry, &cell))
            return false;
    }
    return true;
}

// Makes the choice that this word names, or refuses.
static bool choose_by_name(Game *game, Text name, Refusal *refusal) {
    for (Choice choice = CHOICE_X; choice < CHOICES; choice++) {
        if (text_is(name, (const char *[])CHOICE_NAMES[choice])) {
            const char *fault = opening_choose(game, choice);
            return !fault || refuse(refusal, OUT_OF_TURN, "%s", fault);
        }
    }
    return refuse(refusal, BAD_ARGUMENT, "a choice is x, o or add, not %s", quote(name).string);
}

// Plays moves=, and each of choices= when it is due.
static bool play_list(Session *session, Game *game, Text list, const Arguments *arguments) {
    bool ends_in_foul = argument_or(arguments, KEY_END, ENDING_NONE) == ENDING_FOUL;
    Text choices =
        argument_given(arguments, KEY_CHOICES) ? arguments->text[KEY_CHOICES] : text_of("");
    for (bool more = list.length > 0; more;) {
        Text entry;
        more = text_take_until(&list, ',', &entry);
        MoveUse use = ends_in_foul && !more ? TO_PLAY_AS_FOUL : TO_PLAY;
        int move = read_move(session, game, entry, use);
        if (move == NO_CELL)
            return false;
        (use == TO_PLAY ? game_play : game_play_any)(game, move);
        if (choices.length > 0 && opening_task(game) == TASK_CHOOSE) {
            text_take_until(&choices, ',', &entry);
            if (!choose_by_name(game, entry, &session->refusal))
                return false;
        }
    }
    return choices.length == 0 ||
           refuse(&session->refusal, OUT_OF_TURN, "the moves lead to no choice of %s",
                  quote(choices).string);
}

bool read_move_choice(Session *session, Text list, bool excluded[MAX_CELLS]) {
    if (list.length == 0)
        return refuse(&session->refusal, BAD_ARGUMENT, "moves must name at least one cell");
    if (!check_list_form(session, session->record.game.board.shape, list))
        return false;
    memset(excluded, true, MAX_CELLS);
    for (bool more = true; more;) {
        Text entry;
        more = text_take_until(&list, ',', &entry);
        int cell = read_move(session, &session->record.game, entry, TO_LOOK_AT);
        if (cell == NO_CELL)
            return false;
        excluded[cell] = false;
    }
    return true;
}

static Rule rule_of(const Arguments *arguments) {
    return (Rule)argument_or(arguments, KEY_RULE, RULE_FREESTYLE);
}

bool choose_k(Shape *shape, const Arguments *arguments, Refusal *refusal) {
    int usual = notation_default_k(shape->width, shape->height);
    bool is_renju = rule_of(arguments) == RULE_RENJU;
    shape->k = (int)argument_or(arguments, KEY_K, (uint64_t)(is_renju ? RENJU_K : usual));
    if (is_renju && (shape->k != RENJU_K || !shape_is_valid(*shape)))
        return refuse(refusal, BAD_ARGUMENT,
                      "renju needs k=5 and a board with room for that, such as size=15");
    return shape_is_valid(*shape) ||
           refuse(refusal, BAD_ARGUMENT, "k must be from 3 to the longer side of %dx%d, not %d",
                  shape->width, shape->height, shape->k);
}

static const char *set_up_with_turn(Game *game, Board *board, const Arguments *arguments) {
    board->turn = (Side)arguments->number[KEY_TURN];
    return game_set_up_freely(game, board, (Side)argument_or(arguments, KEY_FIRST, NO_SIDE));
}

static bool start_empty(Game *game, const Arguments *arguments, Refusal *refusal) {
    Shape shape = {.width = MIN_SIDE, .height = MIN_SIDE};
    if (argument_given(arguments, KEY_SIZE))
        shape = (Shape){.width = arguments->width, .height = arguments->height};
    if (!choose_k(&shape, arguments, refusal))
        return false;
    game_init(game, shape, (Side)argument_or(arguments, KEY_FIRST, SIDE_X));
    board_set_rule(&game->board, rule_of(arguments), game->first);
    if (argument_given(arguments, KEY_TURN))
        return !set_up_with_turn(game, &game->board, arguments);
    return true;
}

static bool start_from_rows(Game *game, const Arguments *arguments, Refusal *refusal) {
    Board board;
    const char *fault = notation_read_rows(arguments->text[KEY_BOARD], &board);
    if (fault)
        return refuse(refusal, BAD_POSITION, "%s is not a board: %s",
                      quote(arguments->text[KEY_BOARD]).string, fault);
    if (argument_given(arguments, KEY_SIZE) &&
        (arguments->width != board.shape.width || arguments->height != board.shape.height))
        return refuse(refusal, BAD_POSITION, "the board is %dx%d, but size says %dx%d",
                      board.shape.width, board.shape.height, arguments->width, arguments->height);
    if (!choose_k(&board.shape, arguments, refusal))
        return false;
    board.rule = rule_of(arguments);
    fault = argument_given(arguments, KEY_TURN)
                ? set_up_with_turn(game, &board, arguments)
                : game_set_up(game, &board, (Side)argument_or(arguments, KEY_FIRST, NO_SIDE));
    return !fault || refuse(refusal, BAD_POSITION, "no game reaches this board: %s", fault);
}

static bool begin_opening(Game *game, const Arguments *arguments, Refusal *refusal) {
    const char *fault =
        argument_or(arguments, KEY_OPENING, false) ? opening_begin_swap2(game) : NULL;
    return !fault || refuse(refusal, BAD_ARGUMENT, "%s", fault);
}

static bool end_as_given(Game *game, const Arguments *arguments, Refusal *refusal) {
    Ending ending = (Ending)argument_or(arguments, KEY_END, ENDING_NONE);
    Result result = (Result)argument_or(arguments, KEY_RESULT, RESULT_NONE);
    if ((ending == ENDING_NONE) != (result == RESULT_NONE))
        return refuse(refusal, BAD_ARGUMENT, "result and end go together");
    if (result == RESULT_DRAW && ending != ENDING_DECLARED)
        return refuse(refusal, BAD_ARGUMENT, "a draw goes only with end=declared");
    if (ending == ENDING_FOUL)
        return (game->ending == ENDING_FOUL && game->result == result) ||
               refuse(refusal, BAD_ARGUMENT, "end=foul needs the loser's foul as the last move");
    if (ending == ENDING_NONE)
        return true;
    if (game->result != RESULT_NONE)
        return refuse_as_over(game, refusal);
    game_end(game, result, ending);
    return true;
}

bool build_game(Session *session, const Arguments *arguments, Game *game) {
    Refusal *refusal = &session->refusal;
    Text moves = argument_given(arguments, KEY_MOVES) ? arguments->text[KEY_MOVES] : text_of("");
    Shape any_shape = session->record.game.board.shape;
    return check_list_form(session, any_shape, moves) &&
           (argument_given(arguments, KEY_BOARD) ? start_from_rows(game, arguments, refusal)
                                                 : start_empty(game, arguments, refusal)) &&
           begin_opening(game, arguments, refusal) && play_list(session, game, moves, arguments) &&
           end_as_given(game, arguments, refusal);
}

static bool command_new(Session *session, const Arguments *arguments) {
    Game game;
    if (!build_game(session, arguments, &game))
        return false;
    return record_start(&session->record, &game) ? command_show(session, arguments)
                                                 : refuse_for_tree(session);
}

bool play_and_reply(Session *session, int move) {
    if (!record_play(&session->record, move))
        return refuse_for_tree(session);
    reply_cell(session, "ok move=", move);
    reply_state(session);
    return true;
}

static bool command_move(Session *session, const Arguments *arguments) {
    int move = read_move(session, &session->record.game, arguments->text[KEY_CELL], TO_PLAY);
    return move != NO_CELL && play_and_reply(session, move);
}

static bool choose_and_reply(Session *session, Choice choice) {
    if (!record_choose(&session->record, choice))
        return refuse_for_tree(session);
    reply_choice(session, "ok choice=", choice);
    reply_state(session);
    return true;
}

static bool command_choose(Session *session, const Arguments *arguments) {
    Game game;
    game_copy(&game, &session->record.game);
    Text name = argument_given(arguments, KEY_WORD) ? arguments->text[KEY_WORD] : text_of("");
    return choose_by_name(&game, name, &session->refusal) &&
           choose_and_reply(session, opening_choice_at(&game, game.move_count));
}

bool decide_opening(Session *session, const Arguments *arguments, int *move, Choice *choice) {
    const Game *game = &session->record.game;
    SearchContext *search = &session->search;
    if (!prepare_search(session, FOR_PLAY))
        return false;
    Reporter reporter;
    reporter_begin(&reporter, session, limits_of(session, arguments), DETAIL_NONE);
    *choice = CHOICE_NONE;
    if (opening_task(game) == TASK_CHOOSE) {
        *choice =
            swap2_choose(search, &game->board, game->move_count == SWAP2_MARKS, &reporter.budget);
    } else {
        int cells[SWAP2_MARKS];
        Random random = board_random(&game->board, search->seed);
        swap2_place(search, &game->board, game_opening_moves(game) - game->move_count, &random,
                    &reporter.budget, cells);
        *move = cells[0];
    }
    reporter_report(&reporter);
    return true;
}

static bool command_ai(Session *session, const Arguments *arguments) {
    const Game *game = &session->record.game;
    int move = NO_CELL;
    Choice choice = CHOICE_NONE;
    if (!require_clock(session, arguments) || !require_unfinished(game, &session->refusal))
        return false;
    Reporter reporter;
    if (opening_task(game) == TASK_PLAY ? !choose_move(session, arguments, &reporter, &move)
                                        : !decide_opening(session, arguments, &move, &choice))
        return false;
    return choice == CHOICE_NONE ? play_and_reply(session, move)
                                 : choose_and_reply(session, choice);
}

static bool command_pass(Session *session, const Arguments *arguments) {
    (void)arguments;
    return read_move(session, &session->record.game, text_of("pass"), TO_PLAY) == PASS &&
           play_and_reply(session, PASS);
}

static bool command_resign(Session *session, const Arguments *arguments) {
    const Game *game = &session->record.game;
    Side loser = (Side)argument_or(arguments, KEY_SIDE, game->board.turn);
    if (game->result != RESULT_NONE)
        return refuse_as_over(game, &session->refusal);
    if (!record_end(&session->record, result_of_winner(opponent(loser)), ENDING_RESIGNATION))
        return refuse_for_tree(session);
    output_string(&session->output, "ok");
    reply_state(session);
    return true;
}

static bool command_undo(Session *session, const Arguments *arguments) {
    int played = record_steps(&session->record);
    uint64_t count = argument_or(arguments, KEY_COUNT, 1);
    if (played == 0)
        return refuse(&session->refusal, NOTHING_TO_UNDO, "no move has been played");
    if (count > (uint64_t)played)
        return refuse(&session->refusal, NOTHING_TO_UNDO, "only %d %s been played", played,
                      played == 1 ? "move has" : "moves have");
    record_undo(&session->record, (int)count);
    output_string(&session->output, "ok");
    reply_state(session);
    return true;
}

bool command_show(Session *session, const Arguments *arguments) {
    (void)arguments;
    output_string(&session->output, "ok");
    reply_game(session);
    return true;
}

static bool command_legal(Session *session, const Arguments *arguments) {
    (void)arguments;
    const Game *game = &session->record.game;
    int cells[MAX_CELLS];
    int count = game->result == RESULT_NONE ? board_legal_cells(&game->board, cells) : 0;
    reply_cells(session, "ok moves=", cells, count);
    return true;
}

#define GAME_KEYS                                                                                  \
    (KEY_BIT(KEY_SIZE) | KEY_BIT(KEY_K) | KEY_BIT(KEY_FIRST) | KEY_BIT(KEY_RULE) |                 \
     KEY_BIT(KEY_BOARD) | KEY_BIT(KEY_MOVES) | KEY_BIT(KEY_TURN) | KEY_BIT(KEY_RESULT) |           \
     KEY_BIT(KEY_END) | KEY_BIT(KEY_OPENING) | KEY_BIT(KEY_CHOICES))

const Command GAME_COMMANDS[] = {
    {"new", command_new, GAME_KEYS,
     "new [size=WxH] [k=K] [first=x|o] [board=ROWS] [moves=LIST] [rule=R] [turn=x|o] [result=R "
     "end=E] [opening=swap2 [choices=LIST]]",
     "start a game; R is freestyle, exact or renju"},
    {"move", command_move, KEY_BIT(KEY_CELL), "move CELL", "play a number or a coordinate"},
    {"ai", command_ai, PLAYER_KEYS,
     "ai [level=L] [movetime=MS] [nodes=N] [clock=MS [increment=MS]]",
     "let the computer move; L is random, easy, medium, hard, best or 1 to 9"},
    {"undo", command_undo, KEY_BIT(KEY_COUNT), "undo [N]", "take moves back"},
    {"show", command_show, 0, "show", "describe the game"},
    {"legal", command_legal, 0, "legal", "list the cells that can be played"},
    {"pass", command_pass, 0, "pass", "give the turn away"},
    {"resign", command_resign, KEY_BIT(KEY_SIDE), "resign [x|o]", "give the game up"},
    {"choose", command_choose, KEY_BIT(KEY_WORD), "choose x|o|add",
     "take a side under swap2, or add two marks"},
    {0},
};
