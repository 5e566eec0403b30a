#include "protocol/commands.h"

#include <time.h>

#include "base/random.h"

// The address tells apart engines that ask at the same moment.
static uint64_t fresh_seed(const uint64_t *old_seed) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    uint64_t nanoseconds = (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
    return scramble(scramble(*old_seed + (uintptr_t)old_seed) + nanoseconds);
}

static bool command_set(Session *session, const Arguments *arguments) {
    SearchContext *search = &session->search;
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
        !session_reserve(session, settings.hash_mb, search->purpose))
        return false;
    if (argument_given(arguments, KEY_THREADS) &&
        !search_set_threads(search, (int)arguments->number[KEY_THREADS]))
        return refuse(&session->refusal, NO_MEMORY, "there is no room for so many threads");
    session->settings = settings;
    uint64_t *seed = &search->seed;
    *seed = arguments->random_seed ? fresh_seed(seed) : argument_or(arguments, KEY_SEED, *seed);
    output_number(&session->output, "ok seed=", *seed);
    output_number(&session->output, " hash=", settings.hash_mb);
    output_number(&session->output, " base=", (uint64_t)settings.base);
    output_word(&session->output, " info=", settings.info ? "on" : "off");
    if (settings.shows_threads)
        output_number(&session->output, " threads=", (uint64_t)search_threads(search));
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

#define SETTING_KEYS                                                                               \
    (KEY_BIT(KEY_SEED) | KEY_BIT(KEY_HASH) | KEY_BIT(KEY_BASE) | KEY_BIT(KEY_INFO) |               \
     KEY_BIT(KEY_THREADS))

static const Command SESSION_COMMANDS[] = {
    {"set", command_set, SETTING_KEYS,
     "set [seed=N|random] [hash=MB] [base=0|1] [info=on|off] [threads=N]",
     "change or show the settings"},
    {"stop", acknowledge, 0, "stop", "end the searches sent before it"},
    {"isready", acknowledge, 0, "isready", "answer once all before it is done"},
    {"id", command_id, 0, "id", "give the name and the versions"},
    {"help", command_help, 0, "help", "list the commands"},
    {"quit", command_quit, 0, "quit", "leave"},
    {0},
};

static const Command *const TABLES[] = {
    GAME_COMMANDS, COACH_COMMANDS,  SEARCH_COMMANDS,  PRACTICE_COMMANDS,
    TREE_COMMANDS, RECORD_COMMANDS, SESSION_COMMANDS, NULL,
};

static bool command_help(Session *session, const Arguments *arguments) {
    (void)arguments;
    Output *output = &session->output;
    for (const Command *const *table = TABLES; *table; table++) {
        for (const Command *command = *table; command->name; command++) {
            output_word(output, "info text ", command->usage);
            output_word(output, " - ", command->summary);
            output_end_line(output);
        }
    }
    for (const Command *const *table = TABLES; *table; table++)
        for (const Command *command = *table; command->name; command++)
            output_word(output, output->length ? "," : "ok commands=", command->name);
    return true;
}

static const Command *find_command(Text name) {
    for (const Command *const *table = TABLES; *table; table++)
        for (const Command *command = *table; command->name; command++)
            if (text_is(name, command->name))
                return command;
    return NULL;
}

// Returns the command that the text calls, with its arguments read, or else NULL.
static const Command *parse(Text text, Arguments *arguments, Refusal *refusal) {
    Text name = text_take_word(&text);
    const Command *command = find_command(name);
    if (command)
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
