#include "stepping.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOVES_PER_ROW = 6 };

// ---- The line

// Whether the next move is none of a person's choosing.
static bool is_automatic(const ReplSession *session) {
    return session_computers_turn(session) || session_game(session)->must_pass;
}

void stepping_undo(ReplSession *session) {
    bool finished = session_game(session)->result != UNFINISHED;
    int node = session_line(session).node;
    Reply reply;
    do {
        if (!session_change(session, &reply, "undo")) {
            (void)session_change(session, &reply, "goto node=%d", node);
            puts("There is no move to take back.");
            return;
        }
    } while (is_automatic(session));
    if (finished && session->scoring == SCORED)
        session_score(session, TAKEN_BACK);
    session_show_position(session);
}

static void show_arrival(ReplSession *session) {
    GameLine line = session_line(session);
    if (session_game(session)->move_count == line.count)
        session->browsing = false;
    if (session->scoring == TAKEN_BACK && line.node == session->scored_node)
        session_score(session, SCORED);
    session_show_position(session);
}

void stepping_redo(ReplSession *session) {
    Reply reply;
    if (!session_change(session, &reply, "redo")) {
        if (strcmp(reply.code, "nothing-to-redo") == 0)
            puts("There is no move to play again.");
        else
            printf("Cannot go on: %s.\n", reply.message);
        return;
    }
    while (is_automatic(session) && session_change(session, &reply, "redo"))
        continue;
    show_arrival(session);
}

static void say_where(ReplSession *session) {
    int shown = session_game(session)->move_count;
    int count = session_line(session).count;
    if (shown < count)
        printf("This is after move %d of %d. 'redo' goes on; a new move starts a variation.\n",
               shown, count);
}

static void browse(ReplSession *session) {
    session->browsing = true;
    show_arrival(session);
    say_where(session);
}

void stepping_goto(ReplSession *session, int count) {
    int last = session_line(session).count;
    Reply reply;
    if (count > last)
        printf("The game has no move %d; 'goto %d' shows its end.\n", count, last);
    else if (session_change(session, &reply, "goto %d", count))
        browse(session);
    else
        printf("Cannot go there: %s.\n", reply.message);
}

void stepping_goto_game(ReplSession *session, int number) {
    Reply reply;
    if (!session_change(session, &reply, "goto game=%d", number)) {
        printf("Cannot go there: %s.\n", reply.message);
        return;
    }
    session_note_new_game(session);
    session_show_header(session);
    session_begin(session);
}

void stepping_list_moves(ReplSession *session) {
    GameLine line = session_line(session);
    if (line.count == 0)
        puts("No moves have been played yet.");
    for (int i = 0; i < line.count; i++) {
        printf("%3d. %c ", i + 1, side_mark(game_mover(session_game(session), i)));
        CellName name = session_cell(session, line.moves[i]);
        if (i + 1 == line.count || (i + 1) % MOVES_PER_ROW == 0)
            puts(name.text);
        else
            printf("%-5s", name.text);
    }
    say_where(session);
}

// ---- Variations

typedef struct {
    int node, ply; // the ply counts its own move
    Side side;     // NO_SIDE if it has no move
    int move;
} Branch;

static Branch *last_of(const Buffer *branches) {
    return branches->length > 0 ? (Branch *)(branches->bytes + branches->length) - 1 : NULL;
}

static int by_ply(const void *a, const void *b) {
    const Branch *first = a;
    const Branch *second = b;
    return first->ply != second->ply ? first->ply - second->ply : first->node - second->node;
}

// The nodes come depth first, so the parent of each is on the path to the one before.
static Buffer find_branches(ReplSession *session) {
    Buffer path = {0};
    Buffer branches = {0};
    Reply reply;
    (void)session_ask(session, &reply, "tree most=0");
    for (Text rest = client_lines(&session->client), words; text_take_until(&rest, '\n', &words);) {
        while (last_of(&path) && last_of(&path)->node != number_of(words, "parent"))
            path.length -= sizeof(Branch);
        Branch branch = {number_of(words, "id"), last_of(&path) ? last_of(&path)->ply : 0, NO_SIDE,
                         NO_CELL};
        if (parse_move(value_of(words, "move"), session->client.link.numbering, &branch.move))
            branch.ply += parse_side(value_of(words, "side"), &branch.side);
        buffer_add(text_is(value_of(words, "line"), "yes") ? &path : &branches,
                   (Text){(const char *)&branch, sizeof branch});
    }
    buffer_release(&path);
    if (branches.length > 0)
        qsort(branches.bytes, branches.length / sizeof(Branch), sizeof(Branch), by_ply);
    return branches;
}

static void list_branches(const ReplSession *session, const Branch branches[], int count) {
    for (int i = 0; i < count; i++) {
        if (branches[i].side == NO_SIDE)
            printf("%3d. after move %d\n", i + 1, branches[i].ply);
        else
            printf("%3d. move %d: %c %s\n", i + 1, branches[i].ply, side_mark(branches[i].side),
                   session_cell(session, branches[i].move).text);
    }
    puts(count > 0 ? "Type 'variations N' to follow one." : "No other move has been tried.");
}

void stepping_variations(ReplSession *session, int number) {
    Buffer found = find_branches(session);
    const Branch *branches = (const Branch *)found.bytes;
    int count = (int)(found.length / sizeof(Branch));
    Reply reply;
    if (number == 0)
        list_branches(session, branches, count);
    else if (!branches || number > count)
        printf("There is no variation %d; 'variations' lists them.\n", number);
    else if (session_change(session, &reply, "goto node=%d", branches[number - 1].node))
        browse(session);
    else
        printf("Cannot go there: %s.\n", reply.message);
    buffer_release(&found);
}

void stepping_promote(ReplSession *session) {
    Reply reply;
    if (!session_change(session, &reply, "promote")) {
        printf("Cannot promote: %s.\n", reply.message);
        return;
    }
    session->is_kept = true;
    puts("This position is now in the main line.");
}

void stepping_delete(ReplSession *session) {
    int count = session_game(session)->move_count;
    if (count == 0) {
        puts("There is no move to delete.");
        return;
    }
    char question[80];
    (void)snprintf(question, sizeof question, "Delete move %d and all that follows it (yes/no)? ",
                   count);
    if (session->input.on_terminal && !session_offer(session, question))
        return;
    Reply reply;
    if (!session_change(session, &reply, "delete")) {
        printf("Cannot delete: %s.\n", reply.message);
        return;
    }
    session->is_kept = session->browsing = true;
    session->scoring = NOT_SCORED; // its node may be gone
    session_show_position(session);
}

// ---- Comments

static void set_comment(ReplSession *session, Text comment, const char *done) {
    Reply reply;
    if (!client_change(&session->client, (Request){"comment from=data", .data = comment}, &reply)) {
        printf("Cannot change the comment: %s.\n", reply.message);
        return;
    }
    session->is_kept = true;
    puts(done);
}

void stepping_comment(ReplSession *session, Text line) {
    if (line.length == 0) {
        if (!session_show_comment(session))
            puts("There is no comment here.");
        return;
    }
    Reply reply;
    Buffer comment = {0};
    bool is_known = session_ask(session, &reply, "comment");
    buffer_add(&comment, client_data(&session->client));
    buffer_add(&comment, text_of(comment.length > 0 ? "\n" : ""));
    buffer_add(&comment, line);
    if (is_known && !comment.failed)
        set_comment(session, buffer_text(&comment), "The comment is added.");
    else
        puts("There is no room for the comment.");
    buffer_release(&comment);
}

void stepping_delete_comment(ReplSession *session) {
    set_comment(session, text_of(""), "There is no comment here now.");
}
