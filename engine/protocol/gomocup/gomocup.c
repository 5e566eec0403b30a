#include "protocol/gomocup/gomocup.h"

enum {
    FIVE = 5,
    // A manager's END or "move now" acts at once. One that is there as a search begins is the rest
    // of a script, whose moves should still be considered ones; managers wait about a second.
    SCRIPTED_WITHIN_MS = 20,
    SCRIPTED_THINKING_MS = 500,
};

static const Side OWN = SIDE_X, OPPONENT = SIDE_O;

// Writes its reply, if it has one, and returns true; or leaves the board as it was, fills the
// session's refusal in and returns false.
typedef bool GomocupHandler(Gomocup *gomocup, Text words);

typedef struct {
    Session *session;
    Budget budget;
    bool is_scripted;
} Thinking;

static bool say(Gomocup *gomocup, const char *line) {
    output_word(&gomocup->session->output, line, "\n");
    return true;
}

// Reads exactly `count` numbers with commas between. Those too large for any board read as one
// that is just too large.
static bool read_numbers(Gomocup *gomocup, Text words, const char *form, int count, int numbers[]) {
    Text rest = words;
    for (int i = 0; i < count; i++) {
        Text piece;
        uint64_t number = 0;
        bool more = text_take_until(&rest, ',', &piece);
        if (more != (i < count - 1) ||
            text_to_number(text_trim(piece), &number) == NUMBER_MALFORMED)
            return refuse(&gomocup->session->refusal, BAD_ARGUMENT, "expected %s, not %s", form,
                          quote(text_trim(words)).string);
        numbers[i] = number > MAX_SIDE ? MAX_SIDE + 1 : (int)number;
    }
    return true;
}

// Returns the cell at X,Y, or else refuses and returns NO_CELL.
static int locate(Gomocup *gomocup, const int point[]) {
    Shape shape = gomocup->board.shape;
    if (point[0] < shape.width && point[1] < shape.height)
        return point[1] * shape.width + point[0];
    refuse(&gomocup->session->refusal, OUT_OF_RANGE, "a point is off the board, 0,0 to %d,%d",
           shape.width - 1, shape.height - 1);
    return NO_CELL;
}

static bool put_stone(Gomocup *gomocup, Board *board, const int point[], Side side) {
    int cell = locate(gomocup, point);
    if (cell == NO_CELL)
        return false;
    if (board_at(board, cell) != NO_SIDE)
        return refuse(&gomocup->session->refusal, OCCUPIED, "%d,%d is already taken", point[0],
                      point[1]);
    board_put(board, cell, side);
    return true;
}

static bool require_started(Gomocup *gomocup) {
    return gomocup->started ||
           refuse(&gomocup->session->refusal, BAD_POSITION, "there is no board; send START first");
}

static bool require_playable(const Board *board, Refusal *refusal) {
    int cells[MAX_CELLS];
    if (board_line_cells(board, OWN, cells) > 0 || board_line_cells(board, OPPONENT, cells) > 0)
        return refuse(refusal, GAME_OVER, "the game is over: there are five in a row");
    return board_free_count(board) > 0 ||
           refuse(refusal, GAME_OVER, "the game is over: the board is full");
}

static bool ends_thinking(Text line) {
    return text_is(line, "end") ||
           (text_is(text_take_word(&line), "info") && terms_mean_move_now(line));
}

static bool watch(void *context) {
    Thinking *thinking = context;
    Session *session = thinking->session;
    uint64_t elapsed = budget_elapsed_ms(&thinking->budget);
    session_exchange(session);
    Text order = input_find(&session->input, ends_thinking);
    if (session->output.lost || order.length == 0)
        return session->output.lost;
    thinking->is_scripted |= elapsed < SCRIPTED_WITHIN_MS || thinking->budget.nodes == 0;
    if (thinking->is_scripted)
        return elapsed >= SCRIPTED_THINKING_MS;
    session->leaving = text_is(order, "end");
    return true;
}

static bool prepare(Gomocup *gomocup, const Board *position) {
    Session *session = gomocup->session;
    Terms *terms = &gomocup->terms;
    if (!terms_check(terms, &session->refusal) || !require_playable(position, &session->refusal))
        return false;
    (void)engine_set_threads(&session->engine, terms_threads(terms)); // fewer play too
    return session_reserve(session, terms_table_mb(terms, session->settings.hash_mb), FOR_PLAY);
}

// Plays a move in `position`, which then becomes the board.
static bool move_in(Gomocup *gomocup, Board position) {
    Session *session = gomocup->session;
    Terms *terms = &gomocup->terms;
    if (!prepare(gomocup, &position))
        return false;
    Limits limits = {
        .nodes = terms->nodes,
        .movetime_ms = match_clock_allowance(&terms->clock, board_free_count(&position)),
    };
    Thinking thinking = {session, budget_start(limits, watch, &thinking), false};
    position.turn = OWN;
    int move = engine_choose(&session->engine, &position, LEVEL_BEST, &thinking.budget);
    if (session->leaving) // nothing may be written after END
        return true;
    match_clock_charge(&terms->clock, budget_elapsed_ms(&thinking.budget));
    board_play(&position, move);
    gomocup->board = position;

    output_number(&session->output, "", (uint64_t)(move % position.shape.width));
    output_number(&session->output, ",", (uint64_t)(move / position.shape.width));
    return say(gomocup, "");
}

static bool start_game(Gomocup *gomocup, int width, int height) {
    Shape shape = {width, height, FIVE};
    if (!shape_is_valid(shape))
        return refuse(&gomocup->session->refusal, BAD_ARGUMENT,
                      "unsupported size: sides are 3 to 26, and the longer is at least 5");
    board_init(&gomocup->board, shape, OWN);
    match_clock_new_game(&gomocup->terms.clock);
    gomocup->started = true;
    return say(gomocup, "OK");
}

static bool on_start(Gomocup *gomocup, Text words) {
    int side = 0;
    return read_numbers(gomocup, words, "a size", 1, &side) && start_game(gomocup, side, side);
}

static bool on_rectstart(Gomocup *gomocup, Text words) {
    int sides[2] = {0};
    return read_numbers(gomocup, words, "WIDTH,HEIGHT", 2, sides) &&
           start_game(gomocup, sides[0], sides[1]);
}

static bool on_restart(Gomocup *gomocup, Text words) {
    (void)words;
    return require_started(gomocup) &&
           start_game(gomocup, gomocup->board.shape.width, gomocup->board.shape.height);
}

static bool on_begin(Gomocup *gomocup, Text words) {
    (void)words;
    if (!require_started(gomocup))
        return false;
    if (gomocup->board.marks > 0)
        return refuse(&gomocup->session->refusal, BAD_POSITION,
                      "BEGIN needs an empty board; send RESTART first");
    return move_in(gomocup, gomocup->board);
}

static bool on_turn(Gomocup *gomocup, Text words) {
    int point[2] = {0};
    Board position = gomocup->board;
    return require_started(gomocup) && read_numbers(gomocup, words, "X,Y", 2, point) &&
           put_stone(gomocup, &position, point, OPPONENT) && move_in(gomocup, position);
}

static bool on_takeback(Gomocup *gomocup, Text words) {
    int point[2] = {0};
    if (!require_started(gomocup) || !read_numbers(gomocup, words, "X,Y", 2, point))
        return false;
    int cell = locate(gomocup, point);
    if (cell == NO_CELL)
        return false;
    if (board_at(&gomocup->board, cell) == NO_SIDE)
        return refuse(&gomocup->session->refusal, NOTHING_TO_UNDO, "there is no stone at %d,%d",
                      point[0], point[1]);
    board_take_back(&gomocup->board, cell);
    return say(gomocup, "OK");
}

static bool on_board(Gomocup *gomocup, Text words) {
    (void)words;
    gomocup->listing = true;
    gomocup->listing_sound = require_started(gomocup);
    if (gomocup->listing_sound)
        board_init(&gomocup->listed, gomocup->board.shape, OWN);
    return true;
}

static bool on_info(Gomocup *gomocup, Text words) {
    terms_read(&gomocup->terms, words);
    return true;
}

static bool on_about(Gomocup *gomocup, Text words) {
    (void)words;
    return say(gomocup, "name=\"ttt-engine\", version=\"" TTT_VERSION "\"");
}

static bool on_end(Gomocup *gomocup, Text words) {
    (void)words;
    gomocup->session->leaving = true;
    return true;
}

typedef struct {
    const char *name;
    GomocupHandler *handler;
    bool takes_words;
    bool opens; // chooses this dialect when it is the first request
} GomocupCommand;

static const GomocupCommand COMMANDS[] = {
    {"start", on_start, .takes_words = true, .opens = true},
    {"rectstart", on_rectstart, .takes_words = true, .opens = true},
    {"info", on_info, .takes_words = true, .opens = true},
    {"about", on_about, .opens = true},
    {"turn", on_turn, .takes_words = true},
    {"takeback", on_takeback, .takes_words = true},
    {"restart", on_restart, .takes_words = false},
    {"begin", on_begin, .takes_words = false},
    {"board", on_board, .takes_words = false},
    {"end", on_end, .takes_words = false},
};

static const GomocupCommand *find_command(Text name) {
    for (size_t i = 0; i < sizeof COMMANDS / sizeof *COMMANDS; i++)
        if (text_is(name, COMMANDS[i].name))
            return &COMMANDS[i];
    return NULL;
}

static bool run_command(Gomocup *gomocup, Line line) {
    Refusal *refusal = &gomocup->session->refusal;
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
    return command->handler(gomocup, words);
}

static bool list_stone(Gomocup *gomocup, Line line) {
    Refusal *refusal = &gomocup->session->refusal;
    int stone[3] = {0};
    if (!require_sound_line(line, refusal) ||
        !read_numbers(gomocup, line.text, "X,Y,FIELD or DONE", 3, stone))
        return false;
    if (stone[2] != 1 && stone[2] != 2)
        return refuse(refusal, BAD_ARGUMENT,
                      "a field is 1 (own) or 2 (opponent's); continuous games are not supported");
    return put_stone(gomocup, &gomocup->listed, stone, stone[2] == 1 ? OWN : OPPONENT);
}

// The whole listing gets one reply, at DONE, which is when the manager reads.
static bool continue_listing(Gomocup *gomocup, Line line) {
    Text word = line.fault == LINE_OK ? text_trim(line.text) : text_of("");
    if (text_is(word, "end"))
        return on_end(gomocup, word);
    if (text_is(word, "done")) {
        gomocup->listing = false;
        return gomocup->listing_sound && move_in(gomocup, gomocup->listed);
    }
    gomocup->listing_sound = gomocup->listing_sound && list_stone(gomocup, line);
    return true;
}

void gomocup_init(Gomocup *gomocup, Session *session) {
    *gomocup = (Gomocup){.session = session};
    terms_init(&gomocup->terms);
}

bool gomocup_opens_with(Text word) {
    const GomocupCommand *command = find_command(word);
    return command && command->opens;
}

bool gomocup_answer(Gomocup *gomocup, Line line) {
    if (gomocup->listing ? continue_listing(gomocup, line) : run_command(gomocup, line))
        return true;
    Refusal *refusal = &gomocup->session->refusal;
    refusal_explain_bytes(refusal, line.text);
    output_string(&gomocup->session->output,
                  refusal->code == UNKNOWN_COMMAND ? "UNKNOWN " : "ERROR ");
    say(gomocup, refusal->message);
    return false;
}
