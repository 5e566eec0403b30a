#include "gomocup/gomocup.h"

#include "gomocup/swap2.h"
#include "proof/cells.h"

enum { FIVE = 5 };

// A command is answered at once, or else stones follow it and it is answered at DONE.
struct GomocupCommand {
    const char *name;
    WordsHandler *on_words;
    ListHandler *on_done;
    bool takes_words;
    bool lists_owners; // the stones are X,Y,FIELD; otherwise they are X,Y in the order of play
    bool opens;        // chooses this dialect when it is the first request
    bool is_yixin;
};

// The commands of the specification.

static bool standard_board(Match *match, Stones listed) {
    listed.board.turn = OWN;
    return think_and_play(match, listed, &(Query){.top = 1, .is_for_play = true});
}

static bool start_game(Match *match, int width, int height, bool rows_first) {
    Shape shape = {width, height, FIVE};
    if (!shape_is_valid(shape))
        return refuse(&match->session->refusal, BAD_ARGUMENT,
                      "unsupported size: sides are 3 to 26, and the longer is at least 5");
    stones_clear(&match->stones, shape);
    match_clock_new_game(&match->terms.clock);
    match->started = true;
    match->is_as_shown = false;
    match->rows_first = rows_first;
    match->terms.is_yixin |= rows_first;
    return match_say(match, "OK");
}

// Yixin-Board gives the columns and then the rows, though its points have the row first.
static bool standard_start(Match *match, Text words) {
    Refusal *refusal = &match->session->refusal;
    int columns = 0;
    int rows = 0;
    if (!read_numbers(text_take_word(&words), "a size", 1, &columns, refusal))
        return false;
    if (words.length == 0)
        return start_game(match, columns, columns, false);
    return read_numbers(words, "a size", 1, &rows, refusal) &&
           start_game(match, rows, columns, true);
}

static bool standard_rectstart(Match *match, Text words) {
    int sides[2] = {0};
    return read_numbers(words, "WIDTH,HEIGHT", 2, sides, &match->session->refusal) &&
           start_game(match, sides[0], sides[1], false);
}

static bool standard_restart(Match *match, Text words) {
    (void)words;
    Shape shape = match->stones.board.shape;
    return match_require_started(match) &&
           start_game(match, shape.width, shape.height, match->rows_first);
}

static bool standard_begin(Match *match, Text words) {
    (void)words;
    if (!match_require_started(match))
        return false;
    if (match->stones.board.marks > 0)
        return refuse(&match->session->refusal, BAD_POSITION,
                      "BEGIN needs an empty board; send RESTART first");
    return standard_board(match, match->stones);
}

static bool standard_turn(Match *match, Text words) {
    Refusal *refusal = &match->session->refusal;
    int point[2] = {0};
    Stones stones = match->stones;
    if (match->is_as_shown && stones.board.turn == OWN) // then the opponent has that side
        stones_swap(&stones);
    return match_require_started(match) && read_numbers(words, "X,Y", 2, point, refusal) &&
           stones_put(&stones, point, OPPONENT, refusal) && standard_board(match, stones);
}

static bool standard_takeback(Match *match, Text words) {
    Refusal *refusal = &match->session->refusal;
    int point[2] = {0};
    if (!match_require_started(match) || !read_numbers(words, "X,Y", 2, point, refusal) ||
        !stones_take_back(&match->stones, point, refusal))
        return false;
    match->is_as_shown = false;
    return match_say(match, "OK");
}

static bool standard_info(Match *match, Text words) {
    terms_read(&match->terms, words);
    return true;
}

static bool standard_about(Match *match, Text words) {
    (void)words;
    return match_say(match, "name=\"ttt-engine\", version=\"" TTT_VERSION "\"");
}

static bool standard_end(Match *match, Text words) {
    (void)words;
    match->session->leaving = true;
    return true;
}

// The commands that Yixin-Board adds.

// Unlike BOARD, it may show a position just after the engine's own move.
static bool yixin_board(Match *match, Stones listed) {
    bool has_moved = stones_count(&listed, OWN) == stones_count(&listed, OPPONENT) + 1;
    listed.board.turn = has_moved ? OPPONENT : OWN;
    match->stones = listed;
    match->is_as_shown = true;
    return true;
}

static bool yixin_show_info(Match *match, Text words) {
    (void)words;
    match->terms.shows_detail = true;
    output_number(&match->session->output, "MESSAGE INFO MAX_THREAD_NUM ", MAX_THREADS);
    return match_say(match, "");
}

static void say_two_digits(Match *match, int number) {
    output_signed(&match->session->output, number < 10 ? "0" : "", number);
}

static bool yixin_show_forbid(Match *match, Text words) {
    (void)words;
    Rule rule = RULE_FREESTYLE;
    if (!match_require_started(match) ||
        !terms_rule(&match->terms, &rule, &match->session->refusal))
        return false;
    Board position = stones_position(&match->stones, rule);
    output_string(&match->session->output, "FORBID ");
    for (int cell = 0; cell < shape_cells(position.shape); cell++) {
        if (board_at(&position, cell) == NO_SIDE && !board_is_legal(&position, cell)) {
            say_two_digits(match, cell % position.shape.width);
            say_two_digits(match, cell / position.shape.width);
        }
    }
    return match_say(match, ".");
}

static bool yixin_nbest(Match *match, Text words) {
    uint64_t top = 0;
    if (!match_require_started(match))
        return false;
    if (text_to_number(words, &top) == NUMBER_MALFORMED || top == 0)
        return refuse(&match->session->refusal, BAD_ARGUMENT,
                      "expected a number of moves, 1 or more, not %s", quote(words).string);
    const Board *board = &match->stones.board;
    Query query = {.top = top < MAX_CELLS ? (int)top : MAX_CELLS};
    Symmetries symmetries = symmetries_of(board);
    for (int cell = 0; cell < shape_cells(board->shape) && match->terms.skips_images; cell++)
        query.excluded[cell] = symmetries_lowest(&symmetries, board->shape, cell) != cell;
    return think_and_play(match, match->stones, &query);
}

static bool yixin_hash_clear(Match *match, Text words) {
    (void)words;
    search_release(&match->session->search);
    return true;
}

static bool yixin_swap2_step1(Match *match, Text words) {
    (void)words;
    int cells[SWAP2_MARKS];
    if (!match_require_started(match) || !match_propose_opening(match, cells))
        return false;
    for (int i = 0; i < SWAP2_MARKS && !match->session->leaving; i++) {
        output_signed(&match->session->output, "MESSAGE SWAP2 MOVE", i + 1);
        match_say_point(match, " ", " ", cells[i]);
        match_say(match, "");
    }
    return true;
}

// If the engine stays white, Yixin-Board asks for the move by itself.
static bool answer_swap(Match *match, const char *label) {
    int move = NO_CELL;
    if (!match_require_started(match) || !match_choose_colour(match, &match->stones, &move))
        return false;
    if (match->session->leaving)
        return true;
    output_string(&match->session->output, label);
    return match_say(match, move == NO_CELL ? " YES" : " NO");
}

static bool yixin_swap2_step2(Match *match, Text words) {
    (void)words;
    return answer_swap(match, "MESSAGE SWAP2 SWAP1");
}

static bool yixin_swap2_step3(Match *match, Text words) {
    (void)words;
    return answer_swap(match, "MESSAGE SWAP2 SWAP2");
}

static bool ignore(Match *match, Text words) {
    (void)match;
    (void)words;
    return true;
}

static bool ignore_list(Match *match, Stones listed) {
    (void)match;
    (void)listed;
    return true;
}

static const GomocupCommand COMMANDS[] = {
    {"start", standard_start, .takes_words = true, .opens = true},
    {"rectstart", standard_rectstart, .takes_words = true, .opens = true},
    {"info", standard_info, .takes_words = true, .opens = true},
    {"about", standard_about, .opens = true},
    {"turn", standard_turn, .takes_words = true},
    {"takeback", standard_takeback, .takes_words = true},
    {"restart", .on_words = standard_restart},
    {"begin", .on_words = standard_begin},
    {"end", .on_words = standard_end},
    {"board", .on_done = standard_board, .lists_owners = true},
    {"swap2board", .on_done = swap2_answer},
    // It has acted before its turn. c-gomoku-cli sends it too, so it is no sign of Yixin-Board.
    {"yxstop", .on_words = ignore},
    {"yxshowinfo", yixin_show_info, .opens = true, .is_yixin = true},
    {"yxboard", .on_done = yixin_board, .lists_owners = true, .is_yixin = true},
    {"yxshowforbid", yixin_show_forbid, .is_yixin = true},
    {"yxnbest", yixin_nbest, .takes_words = true, .is_yixin = true},
    {"yxhashclear", yixin_hash_clear, .is_yixin = true},
    {"yxswap2step1", yixin_swap2_step1, .is_yixin = true},
    {"yxswap2step2", yixin_swap2_step2, .is_yixin = true},
    {"yxswap2step3", yixin_swap2_step3, .is_yixin = true},
    // Yixin-Board sends these after every move. There is no database, and nothing is blocked.
    {"yxquerydatabaseall", .on_done = ignore_list, .is_yixin = true},
    {"yxblockreset", ignore, .is_yixin = true},
    {"yxblockpathreset", ignore, .is_yixin = true},
};

static const GomocupCommand *find_command(Text name) {
    for (size_t i = 0; i < sizeof COMMANDS / sizeof *COMMANDS; i++)
        if (text_is(name, COMMANDS[i].name))
            return &COMMANDS[i];
    return NULL;
}

static bool begin_listing(Gomocup *gomocup, const GomocupCommand *command) {
    gomocup->listing = command;
    gomocup->listing_sound = match_require_started(&gomocup->match);
    if (gomocup->listing_sound)
        stones_clear(&gomocup->listed, gomocup->match.stones.board.shape);
    return true;
}

static bool run_command(Gomocup *gomocup, Line line) {
    Refusal *refusal = &gomocup->match.session->refusal;
    if (!require_sound_line(line, refusal))
        return false;
    Text words = line.text;
    Text name = text_take_word(&words);
    const GomocupCommand *command = find_command(name);
    if (!command)
        return refuse(refusal, UNKNOWN_COMMAND, "%s is not a supported command",
                      quote(name).string);
    if (!command->takes_words && words.length > 0)
        return refuse(refusal, BAD_ARGUMENT, "%s takes no argument", quote(name).string);
    gomocup->match.terms.is_yixin |= command->is_yixin;
    return command->on_done ? begin_listing(gomocup, command)
                            : command->on_words(&gomocup->match, words);
}

static bool list_stone(Gomocup *gomocup, Line line) {
    Refusal *refusal = &gomocup->match.session->refusal;
    Stones *listed = &gomocup->listed;
    int stone[3] = {0};
    if (!require_sound_line(line, refusal))
        return false;
    if (!gomocup->listing->lists_owners)
        return read_numbers(line.text, "X,Y or DONE", 2, stone, refusal) &&
               stones_put(listed, stone, listed->board.marks % 2 ? OWN : OPPONENT, refusal);
    if (!read_numbers(line.text, "X,Y,FIELD or DONE", 3, stone, refusal))
        return false;
    if (stone[2] != 1 && stone[2] != 2)
        return refuse(refusal, BAD_ARGUMENT,
                      "a field is 1 (own) or 2 (opponent's); continuous games are not supported");
    return stones_put(listed, stone, stone[2] == 1 ? OWN : OPPONENT, refusal);
}

// The whole listing gets one reply, at DONE, which is when the manager reads.
static bool continue_listing(Gomocup *gomocup, Line line) {
    Text word = line.fault ? text_of("") : text_trim(line.text);
    if (text_is(word, "end"))
        return standard_end(&gomocup->match, word);
    if (text_is(word, "done")) {
        ListHandler *on_done = gomocup->listing->on_done;
        gomocup->listing = NULL;
        return gomocup->listing_sound && on_done(&gomocup->match, gomocup->listed);
    }
    gomocup->listing_sound = gomocup->listing_sound && list_stone(gomocup, line);
    return true;
}

void gomocup_init(Gomocup *gomocup, Session *session) {
    *gomocup = (Gomocup){.match.session = session};
    terms_init(&gomocup->match.terms);
}

bool gomocup_opens_with(Text word) {
    const GomocupCommand *command = find_command(word);
    return command && command->opens;
}

bool gomocup_answer(Gomocup *gomocup, Line line) {
    if (gomocup->listing ? continue_listing(gomocup, line) : run_command(gomocup, line))
        return true;
    Session *session = gomocup->match.session;
    refusal_explain_bytes(&session->refusal, line.text);
    output_string(&session->output,
                  session->refusal.code == UNKNOWN_COMMAND ? "UNKNOWN " : "ERROR ");
    match_say(&gomocup->match, session->refusal.message);
    return false;
}
