#include "gomocup/gomocup.h"

#include "gomocup/standard.h"
#include "gomocup/swap2.h"
#include "gomocup/yixin.h"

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
    Text word = line.fault == LINE_OK ? text_trim(line.text) : text_of("");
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
