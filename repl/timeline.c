#include "timeline.h"

#include <stdio.h>

enum { MOVES_PER_ROW = 6 };

// How many moves ago a person last moved, or 0 if none has.
static int moves_since_person(const Snapshot *game, Players players) {
    for (int count = 1; count <= game->move_count; count++)
        if (!is_computer(players, game_mover(game, game->move_count - count)))
            return count;
    return 0;
}

void timeline_undo(ReplSession *session) {
    bool finished = session_game(session)->result != UNFINISHED;
    int count = moves_since_person(session_game(session), session->players);
    char request[32];
    (void)snprintf(request, sizeof request, "undo %d", count);
    Reply reply;
    if (count == 0 || !client_change(&session->client, (Request){.text = request}, &reply)) {
        puts("There is no move to take back.");
        return;
    }
    if (finished && session->scoring == SCORED)
        session_score(session, TAKEN_BACK);
    session_show_board(session);
}

void timeline_visit(ReplSession *session, int count) {
    Snapshot part = session->whole;
    part.move_count = count;
    client_resume(&session->client, &part);
}

static void show_after(ReplSession *session, int count) {
    timeline_visit(session, count);
    if (count == session->whole.move_count) {
        session->browsing = false;
        if (session->scoring == TAKEN_BACK)
            session_score(session, SCORED);
    }
    session_show_position(session);
}

void timeline_redo(ReplSession *session) {
    const Snapshot *whole = &session->whole;
    int count = session_game(session)->move_count + 1;
    if (count > whole->move_count) {
        puts("There is no move to play again.");
        return;
    }
    if (count < whole->move_count && is_computer(session->players, game_mover(whole, count)))
        count++;
    show_after(session, count);
}

static void say_where(const ReplSession *session) {
    int shown = session_game(session)->move_count;
    if (shown < session->whole.move_count)
        printf("This is after move %d of %d. 'redo' goes on; a new move drops the rest.\n", shown,
               session->whole.move_count);
}

void timeline_goto(ReplSession *session, int count) {
    if (count > session->whole.move_count) {
        printf("The game has no move %d; 'goto %d' shows its end.\n", count,
               session->whole.move_count);
        return;
    }
    session->browsing = true;
    show_after(session, count);
    say_where(session);
}

void timeline_list(const ReplSession *session) {
    const Snapshot *whole = &session->whole;
    if (whole->move_count == 0)
        puts("No moves have been played yet.");
    for (int i = 0; i < whole->move_count; i++) {
        printf("%3d. %c ", i + 1, side_mark(game_mover(whole, i)));
        CellName name = session_cell(session, whole->moves[i]);
        if (i + 1 == whole->move_count || (i + 1) % MOVES_PER_ROW == 0)
            puts(name.text);
        else
            printf("%-5s", name.text);
    }
    say_where(session);
}
