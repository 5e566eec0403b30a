#include "play.h"

#include <stdio.h>
#include <string.h>

#include "help.h"
#include "io/report.h"

// Says what is wrong with an entry whatever the prompt was, if there is anything to say.
static bool explain_entry(TextLine entry) {
    Text rest = entry.text;
    const char *meant = help_nearest(text_take_word(&rest));
    if (text_holds(entry.text, '\0'))
        puts("The line holds NUL bytes, as UTF-16 text does; ttt reads UTF-8 or ASCII.");
    else if (entry.overlong)
        printf("The line is longer than %d bytes.\n", LINE_LIMIT);
    else if (text_holds(entry.text, '\r'))
        puts("The line holds a lone CR; lines must end with LF or CR LF.");
    else if (!text_is_printable_ascii(entry.text))
        puts("The line holds a character that is not printable ASCII.");
    else if (meant)
        printf("Did you mean '%s'?\n", meant);
    else
        return false;
    return true;
}

static bool explain_foul(ReplSession *session, Text cell) {
    Reply reply;
    if (session_ask(session, &reply, "explain %s words=on", quote(cell).text))
        return false;
    session_tell(session);
    return client_lines(&session->client).length > 0;
}

static void explain_refusal(ReplSession *session, Text entry, const Reply *refusal) {
    const Snapshot *game = session_game(session);
    int width = game->setup.width;
    bool compact = is_drawn_compactly(game);
    CellName lowest = cell_name(game, session->style, compact ? game_cells(game) - width : 0);
    CellName highest = cell_name(game, session->style, (compact ? width : game_cells(game)) - 1);
    if (strcmp(refusal->code, "forbidden") == 0 && explain_foul(session, entry))
        return;
    if (strcmp(refusal->code, "occupied") == 0)
        puts("That cell is taken.");
    else if (strcmp(refusal->code, "out-of-range") == 0)
        printf("The cells are %s to %s.\n", lowest.text, highest.text);
    else if (strcmp(refusal->code, "bad-cell") == 0)
        printf("Type one free cell, %s to %s, or 'help'.\n", lowest.text, highest.text);
    else
        printf("The engine says: %s.\n", refusal->message);
}

// Every entry goes to the engine to be judged. Quoting leaves a cell as it is, and keeps anything
// else within one short request that is still no cell.
static void try_move(ReplSession *session, TextLine entry) {
    Escaped quoted = quote(entry.text);
    char request[sizeof "move " + sizeof quoted];
    (void)snprintf(request, sizeof request, "move %s", quoted.text);
    Reply reply;
    if (client_change(&session->client, (Request){request, .form = HAS_MOVE}, &reply)) {
        session_note_move(session);
        return;
    }
    session_show_board(session);
    if (session->style.base == 0)
        printf("Invalid input: %s\n", quoted.text);
    else
        puts("That is not a valid move! Try again.");
    if (!explain_entry(entry))
        explain_refusal(session, entry.text, &reply);
}

// A board with letters shows no cell's number, so a bare one is more likely half of a coordinate.
// Returns whether it has dealt with the entry.
static bool check_bare_number(ReplSession *session, TextLine entry) {
    const Snapshot *game = session_game(session);
    int base = session->style.base;
    int number;
    if (!session->input.on_terminal || !is_drawn_compactly(game) ||
        !text_to_int(entry.text, base, base + game_cells(game) - 1, &number))
        return false;
    int centre = game->setup.height / 2 * game->setup.width + game->setup.width / 2;
    printf("A move here is a letter and a number, such as %s.\n",
           session_cell(session, centre).text);
    CellName name = session_cell(session, number - base);
    char question[80];
    (void)snprintf(question, sizeof question, "Cell %d is %s. Play there (yes/no)? ", number,
                   name.text);
    if (session_offer(session, question))
        try_move(session, line_of(text_of(name.text)));
    return true;
}

// False if the prompt has nothing more to do: the input has ended, or the entry was a command.
static bool read_entry(ReplSession *session, const char *prompt, TextLine *entry) {
    session->leaving = !input_read(&session->input, prompt, entry);
    return !session->leaving && !command_run(session, *entry);
}

static const char *name_of_seat(const ReplSession *session, Side seat) {
    if (session->players.opponent == COMPUTER)
        return seat == session->players.side ? "You" : "The computer";
    return seat == session_game(session)->setup.first ? "The first player" : "The second player";
}

static void note_choice(ReplSession *session, Side seat, const Reply *reply) {
    Side side;
    if (parse_side(value_of(reply->words, "choice"), &side))
        printf("%s will play %c.\n", name_of_seat(session, seat), side_mark(side));
    else
        printf("%s will add two marks.\n", name_of_seat(session, seat));
    session_note_move(session);
    if (session->players.opponent == COMPUTER && session_game(session)->task == TASK_PLAY)
        session_show_players(session);
}

static void person_chooses(ReplSession *session) {
    enum { FIRST_CHOICE_PLY = 3 };
    const Snapshot *game = session_game(session);
    Side seat = game->seat;
    printf("%s must choose a side. %c moves next.\n", name_of_seat(session, seat),
           side_mark(game->turn));
    TextLine entry;
    if (!read_entry(session,
                    game->move_count == FIRST_CHOICE_PLY
                        ? "Take a side, or add two marks and leave the choice (x/o/add)? "
                        : "Which side (x/o)? ",
                    &entry))
        return;
    char request[sizeof "choose " + sizeof(Escaped)];
    (void)snprintf(request, sizeof request, "choose %s", quote(entry.text).text);
    Reply reply;
    if (client_change(&session->client, (Request){request, .form = HAS_MOVE}, &reply))
        note_choice(session, seat, &reply);
    else if (!explain_entry(entry))
        puts("That is not one of the choices.");
}

static void person_moves(ReplSession *session) {
    const Snapshot *game = session_game(session);
    char prompt[64] = "What is your move? ";
    if (session->style.base == 0)
        (void)snprintf(prompt, sizeof prompt, "Enter 0-%d for your choice: ", game_cells(game) - 1);
    if (session_computers_turn(session))
        puts("The computer is to move. Type 'play computer' to let it, or move for it.");
    else if (game->task == TASK_PLACE)
        printf("%s must put down an %c, for a start that is fair to both sides.\n",
               name_of_seat(session, game->seat), side_mark(game->turn));
    else if (session->players.opponent == HUMAN && !session->input.unread)
        printf("%c to move.\n", side_mark(game->turn));
    TextLine entry;
    if (read_entry(session, prompt, &entry) && !check_bare_number(session, entry))
        try_move(session, entry);
}

static void computer_moves(ReplSession *session) {
    char limit[32] = "";
    if (session->think_ms > 0)
        (void)snprintf(limit, sizeof limit, " movetime=%d", session->think_ms);
    char request[64];
    (void)snprintf(request, sizeof request, "ai level=%s%s", LEVEL_WORDS[session->players.level],
                   limit);
    Reply reply;
    Side seat = session_game(session)->seat;
    if (!client_change(&session->client,
                       (Request){request, HAS_MOVE, .search_ms = CHOICE_MS + session->think_ms},
                       &reply)) {
        printf("The computer cannot move: %s.\n", reply.message);
        puts("Move for it, or type 'play computer' to let it try again.");
        session->players.opponent = HUMAN;
    } else if (reply.move == NO_CELL) {
        note_choice(session, seat, &reply);
    } else {
        printf("AI chooses: %s\n", session_cell(session, reply.move).text);
        session_note_move(session);
    }
}

static bool pass_by_force(ReplSession *session) {
    Side side = session_game(session)->turn;
    Reply reply;
    if (!client_change(&session->client, (Request){"pass", .form = HAS_MOVE}, &reply))
        return false;
    printf("Every cell that is left is forbidden to %c, so %c passes.\n", side_mark(side),
           side_mark(side));
    session_note_move(session);
    return true;
}

static void offer_another_game(ReplSession *session) {
    TextLine entry;
    if (!read_entry(session, "Would you like to play again (yes/no)? ", &entry))
        return;
    switch (parse_answer(entry)) {
    case ANSWER_YES:
        session_restart(session, session_game(session)->setup);
        break;
    case ANSWER_NO:
        session->leaving = true;
        break;
    case NO_ANSWER:
        puts("That is not a valid entry!");
        (void)explain_entry(entry);
        break;
    }
}

void play(ReplSession *session, bool is_new) {
    const Snapshot *game = session_game(session);
    puts("Welcome to Tic-Tac-Toe!");
    puts(session->players.opponent == HUMAN
             ? "Type 'help' for the commands, or 'play computer' for an opponent."
             : "Type 'help' for the commands.");
    StoredName unfinished;
    if (is_new && session->input.on_terminal && store_find_unfinished(&unfinished))
        puts("Your last game is unfinished: 'resume' goes on with it.");
    session_begin(session);
    for (session_keep(session); !session->leaving; session_keep(session)) {
        if (game->must_pass && !session->browsing && pass_by_force(session))
            continue;
        if (game->result != UNFINISHED)
            offer_another_game(session);
        else if (session_computers_turn(session) && !session->browsing)
            computer_moves(session);
        else if (game->task == TASK_CHOOSE)
            person_chooses(session);
        else
            person_moves(session);
    }
    puts("Goodbye!");
}
