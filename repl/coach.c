#include "coach.h"

#include <stdio.h>

enum { PROOF_MS = 1000 };

static bool search(Client *client, const char *name, unsigned parts, int limit_ms, Reply *reply) {
    char request[32];
    (void)snprintf(request, sizeof request, "%s movetime=%d", name, limit_ms);
    return client_ask(client, (Request){request, parts, limit_ms}, reply);
}

// Whether a move can be proved to keep a win or a draw. The move is played and taken back.
static bool keeps_value(Client *client, int cell, Value value) {
    char request[32];
    (void)snprintf(request, sizeof request, "move %d", cell + client->link.base);
    Reply reply;
    if (!client_change(client, (Request){request, HAS_MOVE, 0}, &reply))
        return false;
    bool kept = client->game.result != UNFINISHED ||
                (search(client, "solve", HAS_VALUE, PROOF_MS, &reply) &&
                 reply.value == (value == VALUE_WIN ? VALUE_LOSS : VALUE_DRAW));
    (void)client_change(client, (Request){.text = "undo"}, &reply);
    return kept;
}

// The move of `hint` is the better advice, since it wins soonest and defends longest, but it comes
// without a value. So it gives way to the move of `solve` unless it is proved to be as good.
static Value prove_move(Client *client, int *cell) {
    Reply proof;
    if (!search(client, "solve", HAS_VALUE, PROOF_MS, &proof) || !(proof.parts & HAS_MOVE))
        return VALUE_UNKNOWN;
    if (proof.value != VALUE_LOSS && proof.move != *cell &&
        !keeps_value(client, *cell, proof.value))
        *cell = proof.move;
    return proof.value;
}

void advise_move(ReplSession *session) {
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
    Value value = prove_move(&session->client, &reply.move);
    printf("Hint: %s (%s)\n", cell_name(session_game(session), session->style, reply.move).text,
           verdicts[value]);
}

void advise_all_moves(ReplSession *session, int seconds) {
    const Snapshot *game = session_game(session);
    Reply reply;
    if (!search(&session->client, "analyze", HAS_VALUES, seconds * 1000, &reply)) {
        printf("No analysis: %s.\n", reply.message);
        return;
    }
    render_board(game, session->style, reply.values);
    printf("What each move gives %c with best play%s.\n", side_mark(game->turn),
           is_drawn_compactly(game) ? ": w is a win, d a draw, l a loss" : "");
    for (int cell = 0; cell < game_cells(game); cell++) {
        if (game->board[cell] == NO_SIDE && reply.values[cell] == VALUE_UNKNOWN) {
            puts("A ? was not proved in time; 'analyze SECONDS' allows longer.");
            break;
        }
    }
}
