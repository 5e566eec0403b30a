#include "protocol/commands.h"

#include <time.h>

#include "base/random.h"

typedef struct {
    const char *name;
    Handler *handler;
    uint64_t keys;
    const char *usage;
    const char *summary;
} Command;

// The address tells apart engines that ask at the same moment.
static uint64_t fresh_seed(const uint64_t *old_seed) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    uint64_t nanoseconds = (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
    return scramble(scramble(*old_seed + (uintptr_t)old_seed) + nanoseconds);
}

static bool command_set(Session *session, const Arguments *arguments) {
    Engine *engine = &session->engine;
    Settings old = session->settings;
    Settings settings = {
        .hash_mb = (size_t)argument_or(arguments, KEY_HASH, old.hash_mb),
        .base = (int)argument_or(arguments, KEY_BASE, (uint64_t)old.base),
        .info = argument_or(arguments, KEY_INFO, old.info),
        .shows_threads = old.shows_threads || argument_given(arguments, KEY_THREADS),
    };
    if (argument_or(arguments, KEY_THREADS, 1) > MAX_THREADS)
        return refuse(&session->refusal, BAD_ARGUMENT,
                      "this engine was built without threads, so threads must be 1");
    if (argument_given(arguments, KEY_HASH) &&
        !session_reserve(session, settings.hash_mb, engine->purpose))
        return false;
    if (argument_given(arguments, KEY_THREADS) &&
        !engine_set_threads(engine, (int)arguments->number[KEY_THREADS]))
        return refuse(&session->refusal, NO_MEMORY, "there is no room for so many threads");
    session->settings = settings;
    uint64_t *seed = &engine->search.seed;
    *seed = arguments->random_seed ? fresh_seed(seed) : argument_or(arguments, KEY_SEED, *seed);
    output_number(&session->output, "ok seed=", *seed);
    output_number(&session->output, " hash=", settings.hash_mb);
    output_number(&session->output, " base=", (uint64_t)settings.base);
    output_word(&session->output, " info=", settings.info ? "on" : "off");
    if (settings.shows_threads)
        output_number(&session->output, " threads=", (uint64_t)engine_threads(engine));
    return true;
}

static bool acknowledge(Session *session, const Arguments *arguments) {
    (void)arguments;
    output_string(&session->output, "ok");
    return true;
}

static bool command_id(Session *session, const Arguments *arguments) {
    (void)arguments;
    output_string(&session->output, "ok name=ttt-engine version=" TTT_VERSION " protocol=1");
    return true;
}

static bool command_quit(Session *session, const Arguments *arguments) {
    session->leaving = true;
    return acknowledge(session, arguments);
}

static Handler command_help;

#define GAME_KEYS                                                                                  \
    (KEY_BIT(KEY_SIZE) | KEY_BIT(KEY_K) | KEY_BIT(KEY_FIRST) | KEY_BIT(KEY_RULE) |                 \
     KEY_BIT(KEY_BOARD) | KEY_BIT(KEY_MOVES) | KEY_BIT(KEY_TURN) | KEY_BIT(KEY_RESULT) |           \
     KEY_BIT(KEY_END))
#define LIMIT_KEYS (KEY_BIT(KEY_MOVETIME) | KEY_BIT(KEY_NODES))
#define PLAYER_KEYS (KEY_BIT(KEY_LEVEL) | LIMIT_KEYS | KEY_BIT(KEY_CLOCK) | KEY_BIT(KEY_INCREMENT))
#define RANKING_KEYS (KEY_BIT(KEY_TOP) | KEY_BIT(KEY_MOVES) | LIMIT_KEYS)
#define SETTING_KEYS                                                                               \
    (KEY_BIT(KEY_SEED) | KEY_BIT(KEY_HASH) | KEY_BIT(KEY_BASE) | KEY_BIT(KEY_INFO) |               \
     KEY_BIT(KEY_THREADS))

static const Command COMMANDS[] = {
    {"new", command_new, GAME_KEYS,
     "new [size=WxH] [k=K] [first=x|o] [board=ROWS] [moves=LIST] [rule=R] [turn=x|o] [result=R "
     "end=E]",
     "start a game; R is freestyle, exact or renju"},
    {"move", command_move, KEY_BIT(KEY_CELL), "move CELL", "play a number or a coordinate"},
    {"ai", command_ai, PLAYER_KEYS,
     "ai [level=L] [movetime=MS] [nodes=N] [clock=MS [increment=MS]]",
     "let the computer move; L is random, easy, medium, hard, best or 1 to 9"},
    {"hint", command_hint, PLAYER_KEYS,
     "hint [level=L] [movetime=MS] [nodes=N] [clock=MS [increment=MS]]",
     "name the move that ai would play"},
    {"undo", command_undo, KEY_BIT(KEY_COUNT), "undo [N]", "take moves back"},
    {"show", command_show, 0, "show", "describe the game"},
    {"legal", command_legal, 0, "legal", "list the cells that can be played"},
    {"pass", command_pass, 0, "pass", "give the turn away"},
    {"resign", command_resign, KEY_BIT(KEY_SIDE), "resign [x|o]", "give the game up"},
    {"redo", command_redo, KEY_BIT(KEY_COUNT), "redo [N]", "play again what was taken back"},
    {"goto", command_goto, KEY_BIT(KEY_PLY) | KEY_BIT(KEY_NODE) | KEY_BIT(KEY_GAME),
     "goto N|end|node=ID|game=N", "go to another place in the tree"},
    {"line", command_line, 0, "line", "give the whole line, and the moves that branch here"},
    {"tree", command_tree, KEY_BIT(KEY_MOST), "tree [most=N]", "list the nodes of the game"},
    {"comment", command_comment, KEY_BIT(KEY_NODE) | KEY_BIT(KEY_TEXT),
     "comment [node=ID] [text=TEXT]", "give or change a comment"},
    {"promote", command_promote, KEY_BIT(KEY_NODE), "promote [node=ID]",
     "make a variation the main line"},
    {"delete", command_delete, KEY_BIT(KEY_NODE), "delete [node=ID]",
     "remove a node and all that follows it"},
    {"header", command_header, KEY_BIT(KEY_GAME), "header [game=N]",
     "give the players' names and the like"},
    {"solve", command_solve, LIMIT_KEYS, "solve [movetime=MS] [nodes=N]",
     "prove the value of the position"},
    {"prove", command_prove, LIMIT_KEYS, "prove [movetime=MS] [nodes=N]",
     "solve, and write a certificate for ttt-check"},
    {"analyze", command_analyze, LIMIT_KEYS, "analyze [movetime=MS] [nodes=N]",
     "prove the value of each move"},
    {"evaluate", command_evaluate, RANKING_KEYS,
     "evaluate [top=N] [moves=LIST] [movetime=MS] [nodes=N]",
     "rank the best moves, with scores and lines"},
    {"explain", command_explain, KEY_BIT(KEY_CELL), "explain CELL", "say what a move would do"},
    {"review", command_review, LIMIT_KEYS, "review [movetime=MS] [nodes=N]",
     "judge the moves that were played"},
    {"perft", command_perft, KEY_BIT(KEY_DEPTH), "perft DEPTH", "count move sequences and games"},
    {"set", command_set, SETTING_KEYS,
     "set [seed=N|random] [hash=MB] [base=0|1] [info=on|off] [threads=N]",
     "change or show the settings"},
    {"stop", acknowledge, 0, "stop", "end the searches sent before it"},
    {"isready", acknowledge, 0, "isready", "answer once all before it is done"},
    {"id", command_id, 0, "id", "give the name and the versions"},
    {"help", command_help, 0, "help", "list the commands"},
    {"quit", command_quit, 0, "quit", "leave"},
};

enum { COMMAND_COUNT = sizeof COMMANDS / sizeof *COMMANDS };

static bool command_help(Session *session, const Arguments *arguments) {
    (void)arguments;
    for (int i = 0; i < COMMAND_COUNT; i++) {
        output_word(&session->output, "info text ", COMMANDS[i].usage);
        output_word(&session->output, " - ", COMMANDS[i].summary);
        output_end_line(&session->output);
    }
    for (int i = 0; i < COMMAND_COUNT; i++)
        output_word(&session->output, i ? "," : "ok commands=", COMMANDS[i].name);
    return true;
}

// Returns the command that the text calls, with its arguments read, or else NULL.
static const Command *parse(Text text, Arguments *arguments, Refusal *refusal) {
    Text name = text_take_word(&text);
    for (const Command *command = COMMANDS; command < COMMANDS + COMMAND_COUNT; command++)
        if (text_is(name, command->name))
            return arguments_read(arguments, text, command->keys, command->usage, refusal) ? command
                                                                                           : NULL;
    refuse(refusal, UNKNOWN_COMMAND, "%s is not a command; help lists them", quote(name).string);
    return NULL;
}

static bool run(Session *session, Line line) {
    Arguments arguments;
    bool sound = require_sound_line(line, &session->refusal);
    const Command *command = sound ? parse(line.text, &arguments, &session->refusal) : NULL;
    if (command && command->handler(session, &arguments))
        return true;
    refusal_explain_bytes(&session->refusal, line.text);
    return false;
}

bool commands_answer(Session *session, Line line) {
    bool succeeded = run(session, line);
    if (!succeeded) {
        output_word(&session->output, "error ", error_code_name(session->refusal.code));
        output_word(&session->output, " ", session->refusal.message);
    }
    output_end_line(&session->output);
    return succeeded;
}
