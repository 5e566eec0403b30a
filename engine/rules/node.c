#include "rules/node.h"

#include <string.h>

#include "rules/renju.h"

enum { DEFAULT_K = 5, DEFAULT_SIDE = 15, GO_SIDE = 19 };

static const char COLOURS[] = "BW"; // by side

static const char *const RESULT_VALUES[][ENDINGS] = {
    [SIDE_X] = {"B+", "B+F", "B+R", "B+T", "B+F", "B+"},
    [SIDE_O] = {"W+", "W+F", "W+R", "W+T", "W+F", "W+"},
};

// A value that is no free text, such as a number or a point, as it was meant: without escapes, line
// breaks or spaces round it. One that is too long for any such is cut short.
typedef struct {
    char bytes[96];
} Word;

static Text plain_word(Text value, Word *word) {
    size_t length = 0;
    for (size_t i = 0; i < value.length && length < sizeof word->bytes; i++) {
        bool is_escaped = value.start[i] == '\\';
        char byte = value.start[i += is_escaped];
        if (byte != '\r' && byte != '\n')
            word->bytes[length++] = byte;
        else if (!is_escaped)
            word->bytes[length++] = ' ';
        else if (i + 1 < value.length && value.start[i + 1] == '\r' + '\n' - byte)
            i++;
    }
    return text_trim((Text){word->bytes, length});
}

static bool get_word(const Tree *tree, NodeId node, const char *name, Word *word, Text *text) {
    if (!tree_get(tree, node, name, text))
        return false;
    *text = plain_word(*text, word);
    return true;
}

// Capitals would name lines 27 to 52, which no board here has, so they can only mean the same.
static int cell_at(Text point, Shape shape) {
    if (point.length != 2)
        return NO_CELL;
    int column = ascii_lower(point.start[0]) - 'a';
    int row = ascii_lower(point.start[1]) - 'a';
    bool is_inside = column >= 0 && column < shape.width && row >= 0 && row < shape.height;
    return is_inside ? row * shape.width + column : NO_CELL;
}

NodeMove node_move(const Tree *tree, NodeId node, Shape shape) {
    Word word;
    Text point;
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        if (!get_word(tree, node, side == SIDE_X ? "B" : "W", &word, &point))
            continue;
        bool is_pass = point.length == 0 ||
                       (text_is(point, "tt") && shape.width <= GO_SIDE && shape.height <= GO_SIDE);
        return (NodeMove){side, is_pass ? PASS : cell_at(point, shape)};
    }
    return (NodeMove){NO_SIDE, NO_CELL};
}

// The owner that a property gives to its points, which is NO_SIDE for AE; or -1.
static int owner_set_by(Property property) {
    if (property_is(property, "AB"))
        return SIDE_X;
    if (property_is(property, "AW"))
        return SIDE_O;
    return property_is(property, "AE") ? NO_SIDE : -1;
}

bool node_changes_stones(const Tree *tree, NodeId node) {
    Property property;
    for (Text rest = tree_properties(tree, node); property_take(&rest, &property);)
        if (owner_set_by(property) >= 0 && property.values.length > strlen("[]"))
            return true;
    return false;
}

Choice node_choice(const Tree *tree, NodeId node) {
    static const char *const values[] = {"b", "w", "add", NULL}; // from CHOICE_X on
    Word word;
    Text value;
    if (!get_word(tree, node, "CHOOSE", &word, &value))
        return CHOICE_NONE;
    int index = text_find(value, values);
    return index < 0 ? CHOICES : (Choice)(CHOICE_X + index);
}

static bool is_letter(char byte) {
    return (ascii_lower(byte) >= 'a' && ascii_lower(byte) <= 'z') || (unsigned char)byte > 0x7F;
}

static Text take_letters(Text *rest) {
    while (rest->length > 0 && !is_letter(rest->start[0]))
        *rest = text_after(*rest, 1);
    Text word = {rest->start, 0};
    while (word.length < rest->length && is_letter(rest->start[word.length]))
        word.length++;
    *rest = text_after(*rest, word.length);
    return word;
}

// Every word counts: "Free Renju" is renju with any opening, and "Standard Caro" is not standard.
Rule rule_named(Text name) {
    static const char *const renju[] = {"renju",     "rif",        "yamaguchi", "soosorv",
                                        "taraguchi", "tarannikov", "sakata",    NULL};
    static const char *const exact[] = {"standard", "exact", "exactly", NULL};
    static const char *const freestyle[] = {"free", "freestyle", "fastgame", NULL};
    static const char *const idle[] = {"gomoku", "five",  "in",   "a",       "row", "rule",
                                       "rules",  "style", "swap", "opening", NULL};
    uint64_t number = 0;
    if (text_to_number(name, &number) != NUMBER_MALFORMED)
        return number == 4 ? RULE_RENJU : number <= 1 ? (Rule)number : RULE_UNKNOWN;
    Rule rule = RULES;
    bool is_known = true;
    for (Text word; (word = take_letters(&name)).length > 0;) {
        if (text_find(word, renju) >= 0)
            return RULE_RENJU;
        if (text_find(word, exact) >= 0)
            rule = RULE_EXACT;
        else if (text_find(word, freestyle) >= 0)
            rule = rule == RULES ? RULE_FREESTYLE : rule;
        else
            is_known &= text_find(word, idle) >= 0;
    }
    return is_known ? rule : RULE_UNKNOWN;
}

Rule node_rule(const Tree *tree, NodeId root) {
    Word word;
    Text name;
    return get_word(tree, root, "RU", &word, &name) ? rule_named(name) : RULES;
}

// Gomocup's numbers, which c-gomoku-cli writes too.
const char *node_rule_value(Rule rule) {
    static const char *const values[] = {
        [RULE_FREESTYLE] = "0", [RULE_EXACT] = "1", [RULE_RENJU] = "4", [RULE_UNKNOWN] = "unknown"};
    return values[rule];
}

// Leaves `side` alone if the node has no such property.
static bool read_side(const Tree *tree, NodeId node, const char *name, Side *side,
                      Refusal *refusal) {
    static const char *const colours[] = {"b", "w", "1", "2", NULL};
    Word word;
    Text value;
    if (!get_word(tree, node, name, &word, &value))
        return true;
    int index = text_find(value, colours);
    if (index < 0)
        return refuse(refusal, BAD_RECORD, "%s is B or W, not %s", name, quote(value).string);
    *side = (Side)(index % 2);
    return true;
}

// A value is a point, or two corners of a rectangle: aa:cc.
static bool set_stones(Board *board, Text value, Side owner, Refusal *refusal) {
    Shape shape = board->shape;
    Text last = value;
    Text first;
    bool is_rectangle = text_take_until(&last, ':', &first);
    int from = cell_at(first, shape);
    int to = is_rectangle ? cell_at(last, shape) : from;
    if (from == NO_CELL || to == NO_CELL)
        return refuse(refusal, BAD_RECORD, "the set-up stone %s is no point of the %dx%d board",
                      quote(value).string, shape.width, shape.height);
    int across = to % shape.width - from % shape.width;
    if (from > to || across < 0)
        return refuse(refusal, BAD_RECORD, "%s must give the top left corner first",
                      quote(value).string);
    for (int left = from; left <= to; left += shape.width) {
        for (int cell = left; cell <= left + across; cell++) {
            if (board_at(board, cell) != NO_SIDE)
                board_take_back(board, cell);
            if (owner != NO_SIDE)
                board_put(board, cell, owner);
        }
    }
    return true;
}

// Without PL, it is the turn of whoever moves next in the main line, or else of the side with fewer
// stones, or else x's.
static Side turn_after_set_up(const Tree *tree, NodeId node, const Board *board) {
    for (NodeId at = node; at != NO_NODE && (at == node || !node_changes_stones(tree, at));
         at = tree->nodes[at].child) {
        Side side = node_move(tree, at, board->shape).side;
        if (side != NO_SIDE)
            return side;
    }
    return board_count(board, SIDE_X) > board_count(board, SIDE_O) ? SIDE_O : SIDE_X;
}

static bool set_up(const Tree *tree, NodeId node, Board board, Side first, Game *game,
                   Refusal *refusal) {
    Property property;
    for (Text rest = tree_properties(tree, node); property_take(&rest, &property);) {
        int owner = owner_set_by(property);
        for (Text value; owner >= 0 && property_take_value(&property.values, &value);) {
            Word word;
            value = plain_word(value, &word);
            if (value.length > 0 && !set_stones(&board, value, (Side)owner, refusal))
                return false;
        }
    }
    board.turn = turn_after_set_up(tree, node, &board);
    if (!read_side(tree, node, "PL", &board.turn, refusal))
        return false;
    const char *fault = game_set_up_freely(game, &board, first);
    return !fault || refuse(refusal, BAD_RECORD, "the set-up stones cannot be used: %s", fault);
}

static bool give_turn_to(Game *game, Side side, Refusal *refusal) {
    if (side == game->board.turn || game->result != RESULT_NONE)
        return true;
    if (game->move_count == MAX_MOVES)
        return refuse(refusal, BAD_RECORD, "a game has at most %d moves", MAX_MOVES);
    game_play(game, PASS);
    return true;
}

static bool apply_move(const Tree *tree, NodeId node, Game *game, Refusal *refusal) {
    Shape shape = game->board.shape;
    NodeMove move = node_move(tree, node, shape);
    // Some programs close a game that is over with a pass, which harms nothing.
    if (move.side == NO_SIDE || (move.move == PASS && game->result != RESULT_NONE))
        return true;
    int number = game->move_count + 1;
    Task task = opening_task(game);
    if (task == TASK_CHOOSE)
        return refuse(refusal, BAD_RECORD, "move %d comes before swap2's choice", number);
    if (task == TASK_PLACE && (move.move == PASS || move.side != game->board.turn))
        return refuse(refusal, BAD_RECORD, "move %d is out of swap2's order", number);
    if (!give_turn_to(game, move.side, refusal))
        return false;
    if (move.move == NO_CELL)
        return refuse(refusal, BAD_RECORD, "move %d is no point of the %dx%d board", number,
                      shape.width, shape.height);
    if (game->ending == ENDING_FOUL)
        return refuse(refusal, FORBIDDEN, "move %d is a foul under renju, but the game goes on",
                      game->move_count);
    if (game->result != RESULT_NONE)
        return refuse(refusal, GAME_OVER, "move %d comes after the game is over", number);
    if (move.move != PASS && board_at(&game->board, move.move) != NO_SIDE)
        return refuse(refusal, OCCUPIED, "move %d is on a cell that is already taken", number);
    if (game->move_count == MAX_MOVES)
        return refuse(refusal, BAD_RECORD, "a game has at most %d moves", MAX_MOVES);
    game_play_any(game, move.move);
    return true;
}

static bool read_shape(const Tree *tree, NodeId root, Shape *shape, Refusal *refusal) {
    // 4 is gomoku's own number. Go editors write 1, and some renju programs 5.
    static const char *const games[] = {"1", "4", "5", NULL};
    Word word;
    Text value = text_of("4");
    if (get_word(tree, root, "GM", &word, &value) && text_find(value, games) < 0)
        return refuse(refusal, BAD_RECORD, "GM %s is another game; gomoku is GM[4]",
                      quote(value).string);
    int side = text_is(value, "1") ? GO_SIDE : DEFAULT_SIDE;
    *shape = (Shape){side, side, DEFAULT_K};
    if (get_word(tree, root, "SZ", &word, &value)) {
        Text height = value;
        Text width;
        if (!text_take_until(&height, ':', &width))
            height = width;
        if (!text_to_int(text_trim(width), MIN_SIDE, MAX_SIDE, &shape->width) ||
            !text_to_int(text_trim(height), MIN_SIDE, MAX_SIDE, &shape->height))
            return refuse(refusal, BAD_RECORD, "there is no board of size %s; sides are 3 to 26",
                          quote(value).string);
    }
    if (get_word(tree, root, "KROW", &word, &value) &&
        !text_to_int(value, MIN_K, MAX_SIDE, &shape->k))
        return refuse(refusal, BAD_RECORD, "KROW is 3 to 26, not %s", quote(value).string);
    return shape_is_valid(*shape) ||
           refuse(refusal, BAD_RECORD, "%d in a row cannot be played on %dx%d", shape->k,
                  shape->width, shape->height);
}

static bool read_opening(const Tree *tree, NodeId root, Game *game, Refusal *refusal) {
    Word word;
    Text name;
    if (!get_word(tree, root, "OPENING", &word, &name))
        return true;
    const char *fault = text_is(name, "swap2") ? opening_begin_swap2(game) : "it is not swap2";
    return !fault || refuse(refusal, BAD_RECORD, "OPENING %s: %s", quote(name).string, fault);
}

static bool apply_choice(const Tree *tree, NodeId node, Game *game, Refusal *refusal) {
    Choice choice = node_choice(tree, node);
    if (choice == CHOICE_NONE)
        return true;
    const char *fault = choice == CHOICES ? "it is B, W or ADD" : opening_choose(game, choice);
    return !fault ||
           refuse(refusal, BAD_RECORD, "CHOOSE after move %d: %s", game->move_count, fault);
}

bool node_start_game(const Tree *tree, NodeId root, Game *game, Refusal *refusal) {
    Shape shape = {0};
    Side first = NO_SIDE;
    if (!read_shape(tree, root, &shape, refusal) ||
        !read_side(tree, root, "FIRST", &first, refusal))
        return false;
    Rule rule = node_rule(tree, root);
    if (rule == RULE_RENJU && shape.k != RENJU_K)
        return refuse(refusal, BAD_RECORD, "renju is five in a row, not %d", shape.k);
    Board board;
    board_init(&board, shape, SIDE_X);
    board.rule = rule == RULES ? RULE_FREESTYLE : rule;
    return set_up(tree, root, board, first, game, refusal) &&
           read_opening(tree, root, game, refusal) && apply_move(tree, root, game, refusal);
}

bool node_apply(const Tree *tree, NodeId node, Game *game, Refusal *refusal) {
    Side turn = game->board.turn;
    if (!read_side(tree, node, "PL", &turn, refusal))
        return false;
    bool sets_up =
        node_changes_stones(tree, node) || (game->move_count == 0 && turn != game->board.turn);
    return (sets_up ? set_up(tree, node, game->board, game->board.restricted, game, refusal)
                    : give_turn_to(game, turn, refusal)) &&
           apply_choice(tree, node, game, refusal) && apply_move(tree, node, game, refusal);
}

bool node_result(const Tree *tree, NodeId node, Result *result, Ending *ending) {
    Text value;
    return tree->nodes[node].child == NO_NODE && tree->nodes[node].parent != COLLECTION &&
           !tree_get(tree, node, "B", &value) && !tree_get(tree, node, "W", &value) &&
           !node_changes_stones(tree, node) && node_stated_result(tree, node, result, ending);
}

bool node_stated_result(const Tree *tree, NodeId node, Result *result, Ending *ending) {
    static const char *const draws[] = {"0", "draw", "jigo", NULL};
    Word word;
    Text value;
    if (!get_word(tree, node, "RE", &word, &value))
        return false;
    *ending = ENDING_DECLARED;
    *result = text_skip(&value, "b+") ? RESULT_X : text_skip(&value, "w+") ? RESULT_O : RESULT_DRAW;
    if (*result == RESULT_DRAW)
        return text_find(value, draws) >= 0;
    if (text_skip(&value, "r"))
        *ending = ENDING_RESIGNATION;
    else if (text_skip(&value, "t"))
        *ending = ENDING_TIME;
    else if (text_skip(&value, "f"))
        *ending = ENDING_FORFEIT;
    return true;
}

const char *node_result_value(Result result, Ending ending) {
    return result == RESULT_DRAW ? "0"
                                 : RESULT_VALUES[result == RESULT_X ? SIDE_X : SIDE_O][ending];
}

// These write at `end` and return the new end. Every `new` comes here, so they avoid snprintf.

static char *put(char *end, const char *string) {
    while (*string)
        *end++ = *string++;
    return end;
}

static char *put_number(char *end, const char *label, int number) {
    end = put(end, label);
    if (number >= 10)
        *end++ = (char)('0' + number / 10);
    *end++ = (char)('0' + number % 10);
    return end;
}

static char *put_point(char *end, Shape shape, int move) {
    *end++ = '[';
    if (move != PASS) {
        *end++ = (char)('a' + move % shape.width);
        *end++ = (char)('a' + move / shape.width);
    }
    return put(end, "]");
}

static char *put_stones(char *end, const Board *board, Side side) {
    if (board->marks == 0 || board_count(board, side) == 0)
        return end;
    end = put(end, side == SIDE_X ? "AB" : "AW");
    for (int cell = 0; cell < shape_cells(board->shape); cell++)
        if (board_at(board, cell) == side)
            end = put_point(end, board->shape, cell);
    return end;
}

Text node_write_root(const Game *game, char text[MAX_ROOT_BYTES]) {
    Board board = game_start(game);
    const Board *start = &board;
    Side first = game->first;
    Shape shape = start->shape;
    char *end = put_number(text, "FF[4]GM[4]SZ[", shape.width);
    if (shape.height != shape.width)
        end = put_number(end, ":", shape.height);
    if (shape.k != DEFAULT_K)
        end = put_number(end, "]KROW[", shape.k);
    end = put(put(put(end, "]RU["), node_rule_value(start->rule)), "]");
    if (first != game_usual_first(start))
        end = put(end, first == SIDE_X ? "FIRST[B]" : "FIRST[W]");
    if (game->is_swap2)
        end = put(end, "OPENING[swap2]");
    end = put_stones(put_stones(end, start, SIDE_X), start, SIDE_O);
    if (start->marks > 0 || start->turn != SIDE_X)
        end = put(end, start->turn == SIDE_X ? "PL[B]" : "PL[W]");
    return (Text){text, (size_t)(end - text)};
}

Text node_write_move(Shape shape, Side side, int move, char text[MAX_MOVE_BYTES]) {
    text[0] = COLOURS[side];
    return (Text){text, (size_t)(put_point(text + 1, shape, move) - text)};
}

Text node_write_choice(Choice choice) {
    static const char *const nodes[] = {
        [CHOICE_X] = "CHOOSE[B]", [CHOICE_O] = "CHOOSE[W]", [CHOICE_ADD] = "CHOOSE[ADD]"};
    return text_of(nodes[choice]);
}

Text node_write_result(Result result, Ending ending, char text[MAX_RESULT_BYTES]) {
    char *end = put(put(put(text, "RE["), node_result_value(result, ending)), "]");
    return (Text){text, (size_t)(end - text)};
}
