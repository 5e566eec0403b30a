#include "coach.h"

#include <stdio.h>

#include "stepping.h"

enum { FEW_REMARKS = 3 };

void coach_hint(ReplSession *session) {
    const char *request = session->input.on_terminal ? "hint words=on" : "hint words=brief";
    Reply reply;
    if (client_ask(&session->client, (Request){request, HAS_MOVE, .search_ms = CHOICE_MS}, &reply))
        session_tell(session);
    else
        printf("No hint: %s.\n", reply.message);
}

// ---- Analysis

static int count_unproved(const Snapshot *game, const Value values[], int *choices) {
    int unproved = *choices = 0;
    for (int cell = 0; cell < game_cells(game); cell++) {
        *choices += game_allows(game, cell);
        unproved += game_allows(game, cell) && values[cell] == VALUE_UNKNOWN;
    }
    return unproved;
}

static bool search(ReplSession *session, const char *words, ReplyForm form, int ms, Reply *reply) {
    char request[64];
    (void)snprintf(request, sizeof request, "%s movetime=%d", words, ms);
    return client_ask(&session->client, (Request){request, form, .search_ms = ms}, reply);
}

// The next request would take the lines away.
static Buffer copy_lines(const ReplSession *session) {
    Buffer lines = {0};
    buffer_add(&lines, client_lines(&session->client));
    return lines;
}

// The outlook comes first, and then a sentence for each move.
static void list_best_moves(const ReplSession *session, Text lines) {
    Told told;
    for (int i = 0; take_told(&lines, session->client.link.numbering, &told); i++) {
        render_sentence(i == 0 ? "" : "  ", told.text);
        if (i == 0)
            printf("The best moves for %c, and how play might go:\n",
                   side_mark(session_game(session)->turn));
    }
}

static void show_analysis(const ReplSession *session, const Reply *proofs, const Reply *top,
                          Text ranking) {
    const Snapshot *game = session_game(session);
    int choices;
    int unproved = count_unproved(game, proofs->values, &choices);
    if (top && unproved > choices / 2) {
        if (is_drawn_compactly(game))
            render_board(game, session->style, (Overlay){.counted = top->moves, top->move_count});
    } else {
        render_board(game, session->style, (Overlay){.values = proofs->values});
        printf("What each move gives %c with best play%s.\n", side_mark(game->turn),
               is_drawn_compactly(game) ? ": w is a win, d a draw, l a loss" : "");
        if (unproved > 0)
            puts("A ? was not proved in time; 'analyze SECONDS' allows longer.");
    }
    if (top && unproved > 0)
        list_best_moves(session, ranking);
}

void coach_analyze(ReplSession *session, int seconds) {
    int ms = seconds * (session->input.on_terminal ? 500 : 1000);
    // The ranking comes first, since it is the half that is still of use after an early Ctrl-C.
    Reply top;
    bool ranked = session->input.on_terminal &&
                  search(session, "evaluate top=3 words=on", HAS_MOVES, ms, &top) &&
                  top.move_count <= MAX_STEPS;
    Buffer ranking = copy_lines(session);
    Reply proofs;
    if (search(session, "analyze", HAS_VALUES, ms, &proofs))
        show_analysis(session, &proofs, ranked ? &top : NULL, buffer_text(&ranking));
    else
        printf("No analysis: %s.\n", proofs.message);
    buffer_release(&ranking);
}

// ---- The review

bool coach_draw_refutation(const ReplSession *session, Text lines, int ply) {
    const Snapshot *game = session_game(session);
    Told told;
    while (is_drawn_compactly(game) && take_told(&lines, session->client.link.numbering, &told)) {
        if (told.ply != ply || told.wrong == NO_CELL || told.step_count == 0)
            continue;
        render_board(game, session->style,
                     (Overlay){NULL, told.steps, told.step_count, &told.wrong});
        printf("? is %c's move; the digits are the moves that could follow.\n",
               side_mark(game->turn));
        return true;
    }
    return false;
}

static void show_board_before(ReplSession *session, Text lines, int ply) {
    Reply reply;
    if (!session_change(session, &reply, "goto %d", ply))
        return;
    printf("The board before move %d:\n", ply + 1);
    if (!coach_draw_refutation(session, lines, ply))
        session_show_board(session);
}

// A remark is the sentences about one move. What is said of the whole game has the last ply.
static void show_remarks(ReplSession *session, Text lines, int moves, int most) {
    int remarks = 0;
    int ply = -1;
    Told told;
    for (Text rest = lines; take_told(&rest, session->client.link.numbering, &told);
         ply = told.ply) {
        bool is_first = told.ply != ply;
        remarks += is_first && told.ply < moves;
        Text label;
        if (told.ply >= moves) {
            render_sentence("", told.text);
        } else if (remarks <= most && is_first) {
            printf("%s", remarks > 1 ? "\n" : "");
            show_board_before(session, lines, told.ply);
            render_sentence("", told.text);
        } else if (remarks <= most) {
            (void)text_take_until(&told.text, ':', &label); // "Move N"
            render_sentence("  ", text_trim(told.text));
        }
    }
    if (remarks > most)
        printf("'review all' has remarks on %d more of the moves.\n", remarks - most);
}

// A question would swallow the next line of a script.
static void offer_second_try(ReplSession *session, int number) {
    char question[64];
    (void)snprintf(question, sizeof question, "Try move %d again (yes/no)? ", number);
    if (!session->input.on_terminal) {
        printf("Type 'goto %d' to try move %d again.\n", number - 1, number);
        return;
    }
    puts("'practice' sets you such positions until you get them right.");
    if (session_offer(session, question))
        stepping_goto(session, number - 1);
}

void coach_review(ReplSession *session, bool shows_all) {
    GameLine line = session_line(session);
    char request[64] = "review words=on";
    if (session->players.opponent == COMPUTER)
        (void)snprintf(request, sizeof request, "review words=on side=%s",
                       SIDE_WORDS[session->players.side]);
    Reply reply;
    int key = 0;
    if (session_change(session, &reply, "goto %d", line.count) &&
        client_ask(&session->client, (Request){request, HAS_MOVES, .search_ms = LONG_TASK_MS},
                   &reply)) {
        key = number_of(reply.words, "key");
        Buffer lines = copy_lines(session);
        show_remarks(session, buffer_text(&lines), line.count,
                     shows_all || !session->input.on_terminal ? MAX_MOVES : FEW_REMARKS);
        buffer_release(&lines);
    } else {
        printf("No review: %s.\n", reply.message);
    }
    (void)session_change(session, &reply, "goto node=%d", line.node);
    if (key > 0)
        offer_second_try(session, key);
}
