#include "coach.h"

#include <stdio.h>
#include <stdlib.h>

#include "io/signals.h"

enum { SLIGHT_LEAD = 100, CLEAR_LEAD = 400, GREAT_LEAD = 750 }; // as scores

static const char HINT_PROOF[] = "movetime=1000";

bool coach_rate(ReplSession *session, int cell, const char *limit, RatedMove *move) {
    char request[64];
    if (cell == NO_CELL)
        (void)snprintf(request, sizeof request, "evaluate %s", limit);
    else
        (void)snprintf(request, sizeof request, "evaluate moves=%d %s", cell + session->style.base,
                       limit);
    Reply reply;
    if (!client_ask(&session->client, (Request){request, HAS_RATINGS, CHOICE_MS}, &reply))
        return false;
    *move = reply.rated[0];
    return true;
}

// The protocol counts both sides' moves; people count the winner's.
static void say_win(RatedMove move) {
    int moves = (move.plies + 1) / 2;
    if (moves == 0)
        printf("win by force");
    else
        printf("win in %d move%s", moves, moves == 1 ? "" : "s");
}

static void say_fork(const ReplSession *session, const Reply *fork) {
    int count = fork->cell_count;
    printf("make %s threats at once, at", count == 2 ? "two" : "several");
    for (int i = 0; i < count; i++) {
        const char *joint = i == count - 1 ? " and" : ",";
        printf("%s %s", i == 0 ? "" : joint, session_cell(session, fork->cells[i]).text);
    }
}

static const char *lead_words(int score) {
    if (score < CLEAR_LEAD)
        return "a little ahead";
    return score < GREAT_LEAD ? "ahead" : "far ahead";
}

// By two threats, or in renju by one that it would be a foul to block.
static bool wins_next_turn(RatedMove move) {
    return move.value == VALUE_WIN && move.plies == FORK_PLIES;
}

void coach_say_aim(ReplSession *session, const char *lead, RatedMove move) {
    char request[32];
    (void)snprintf(request, sizeof request, "explain %d", move.line[0] + session->style.base);
    Reply reply;
    bool explained = client_ask(&session->client, (Request){request, HAS_AIM, 0}, &reply);
    Aim aim = explained ? reply.aim : AIM_NONE;
    if (aim == AIM_NONE && move.value != VALUE_DRAW && move.score < SLIGHT_LEAD)
        return;
    char opponent = side_mark(other_side(session_game(session)->turn));
    printf("%s", lead);
    if (aim == AIM_WIN)
        printf("win the game");
    else if (aim == AIM_FORK)
        say_fork(session, &reply);
    else if (aim == AIM_THREAT && wins_next_turn(move))
        printf("threaten to win at %s, where %c may not play",
               session_cell(session, reply.cells[0]).text, opponent);
    else if (aim == AIM_BLOCK && wins_next_turn(move) &&
             session_game(session)->setup.rule != RULE_RENJU)
        printf("make two threats at once while blocking");
    else if (move.value == VALUE_WIN)
        say_win(move);
    else if (aim == AIM_BLOCK)
        printf("block %c's line", opponent);
    else if (aim == AIM_PARRY)
        printf("stop %c from making two threats at once", opponent);
    else if (move.value == VALUE_DRAW)
        printf("keep the draw");
    else if (aim == AIM_THREAT)
        printf("threaten to win at %s", session_cell(session, reply.cells[0]).text);
    else
        printf("be %s", lead_words(move.score));
}

static void say_outlook(Side mover, RatedMove best) {
    Side leader = best.score > 0 ? mover : other_side(mover);
    int lead = abs(best.score);
    if (best.value == VALUE_DRAW) {
        puts("With best play, the game is a draw.");
    } else if (best.value != VALUE_UNKNOWN) {
        printf("%c can ", side_mark(leader));
        say_win(best);
        printf(", whatever %c does.\n", side_mark(other_side(leader)));
    } else if (lead < SLIGHT_LEAD) {
        puts("The game is about even.");
    } else {
        printf("%c is %s.\n", side_mark(leader), lead_words(lead));
    }
}

// The move of `hint` is the one that the computer would play, so it stands unless another is
// better.
static RatedMove rate_hint(ReplSession *session, int cell) {
    RatedMove move = {.line = {cell}};
    RatedMove best;
    if (coach_rate(session, cell, HINT_PROOF, &move) &&
        (move.value == VALUE_DRAW || move.value == VALUE_LOSS) &&
        coach_rate(session, NO_CELL, HINT_PROOF, &best) && best.score > move.score)
        return best;
    return move;
}

void coach_hint(ReplSession *session) {
    static const char *const verdicts[] = {
        [VALUE_UNKNOWN] = "a best guess",
        [VALUE_WIN] = "proved to win",
        [VALUE_DRAW] = "proved to hold the draw",
        [VALUE_LOSS] = "but every move is proved to lose against best play",
    };
    Reply reply;
    if (!client_ask(&session->client, (Request){"hint", HAS_MOVE, CHOICE_MS}, &reply)) {
        printf("No hint: %s.\n", reply.message);
        return;
    }
    RatedMove move = rate_hint(session, reply.move);
    printf("Hint: %s", session_cell(session, move.line[0]).text);
    if (!session->input.on_terminal) {
        printf(" (%s)\n", verdicts[move.value]);
        return;
    }
    // The outlook tells of a longer win or a draw.
    coach_say_aim(session, ", to ",
                  wins_next_turn(move) ? move : (RatedMove){.line = {move.line[0]}});
    puts(".");
    // A search that was cut short has a move, but its score means little.
    if (move.value == VALUE_UNKNOWN ? move.length > 0 && !signals_interrupted() : move.plies != 1)
        say_outlook(session_game(session)->turn, move);
}

static void list_move(const ReplSession *session, int rank, RatedMove move) {
    char worth[32];
    if (move.value == VALUE_UNKNOWN)
        (void)snprintf(worth, sizeof worth, "%d%%", 50 + move.score / 20);
    else if (move.plies == 0)
        (void)snprintf(worth, sizeof worth, "%s", VALUE_WORDS[move.value]);
    else
        (void)snprintf(worth, sizeof worth, "%s in %d", VALUE_WORDS[move.value],
                       (move.plies + 1) / 2);
    printf("  %d. %-4s %-10s", rank, session_cell(session, move.line[0]).text, worth);
    for (int i = 0; i < move.length; i++)
        printf(" %s", session_cell(session, move.line[i]).text);
    putchar('\n');
}

static void list_best_moves(const ReplSession *session, const Reply *top) {
    Side mover = session_game(session)->turn;
    say_outlook(mover, top->rated[0]);
    printf("The best moves for %c, its chances after each, and how play might go:\n",
           side_mark(mover));
    for (int i = 0; i < top->rated_count; i++)
        list_move(session, i + 1, top->rated[i]);
}

static int count_unproved(const Snapshot *game, const Value values[], int *choices) {
    int unproved = *choices = 0;
    for (int cell = 0; cell < game_cells(game); cell++) {
        *choices += game_allows(game, cell);
        unproved += game_allows(game, cell) && values[cell] == VALUE_UNKNOWN;
    }
    return unproved;
}

static bool search(ReplSession *session, const char *words, unsigned parts, int ms, Reply *reply) {
    char request[64];
    (void)snprintf(request, sizeof request, "%s movetime=%d", words, ms);
    return client_ask(&session->client, (Request){request, parts, ms}, reply);
}

void coach_analyze(ReplSession *session, int seconds) {
    const Snapshot *game = session_game(session);
    int ms = seconds * (session->input.on_terminal ? 500 : 1000);
    // The ranking comes first, since it is the half that is still of use after an early Ctrl-C.
    Reply top;
    bool ranked =
        session->input.on_terminal && search(session, "evaluate top=3", HAS_RATINGS, ms, &top);
    Reply proofs;
    if (!search(session, "analyze", HAS_VALUES, ms, &proofs)) {
        printf("No analysis: %s.\n", proofs.message);
        return;
    }
    int choices;
    int unproved = count_unproved(game, proofs.values, &choices);
    if (ranked && unproved > choices / 2) {
        if (is_drawn_compactly(game))
            render_board(game, session->style, (Overlay){NULL, top.rated, top.rated_count});
    } else {
        render_board(game, session->style, (Overlay){.values = proofs.values});
        printf("What each move gives %c with best play%s.\n", side_mark(game->turn),
               is_drawn_compactly(game) ? ": w is a win, d a draw, l a loss" : "");
        if (unproved > 0)
            puts("A ? was not proved in time; 'analyze SECONDS' allows longer.");
    }
    if (ranked && unproved > 0)
        list_best_moves(session, &top);
}
