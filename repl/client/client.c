#include "client/client.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/report.h"

enum { PROTOCOL_VERSION = 1, RESTARTS = 3 }; // for one request

// What a request does to the record.
typedef enum { LOOKS, CHANGES, STARTS, READS } Effect;

typedef struct {
    char text[64];
} SetRequest;

static SetRequest set_request(const Client *client) {
    SetRequest request;
    (void)snprintf(request.text, sizeof request.text, "set seed=%" PRIu64 " base=%d info=%s",
                   client->seed, client->link.numbering.base,
                   client->link.shows_progress ? "on" : "off");
    return request;
}

// For a request that no working engine refuses.
static bool demand(Client *client, Request request, Reply *reply) {
    Link *link = &client->link;
    if (!request_send(link, request, reply))
        return false;
    if (reply->kind == REPLY_ERROR)
        (void)snprintf(link->fault, sizeof link->fault, "refused '%.20s': %s", request.text,
                       reply->message);
    return reply->kind == REPLY_OK;
}

static bool start(Client *client) {
    Link *link = &client->link;
    int error = child_start(&link->child, client->program);
    if (error) {
        (void)snprintf(link->fault, sizeof link->fault, "cannot be started: %s", strerror(error));
        return false;
    }
    Reply reply;
    return demand(client, (Request){.text = "id"}, &reply) &&
           (number_of(reply.words, "protocol") == PROTOCOL_VERSION ||
            link_fault(link, value_of(reply.words, "protocol").length > 0
                                 ? "speaks another version of the protocol"
                                 : "does not speak the protocol"));
}

static bool replay(Client *client) {
    for (Text rest = buffer_text(&client->journal), line; text_take_until(&rest, '\n', &line);) {
        char text[LINE_LIMIT + 1];
        (void)snprintf(text, sizeof text, "%.*s", (int)line.length, line.start);
        Reply reply;
        int time_ms = text_skip(&line, "read") ? LONG_TASK_MS : 0;
        if (!demand(client, (Request){text, .search_ms = time_ms}, &reply))
            return false;
    }
    return true;
}

static bool restore(Client *client) {
    Reply reply;
    client->link.numbering.cells = game_cells(&client->game);
    return demand(client, (Request){.text = set_request(client).text}, &reply) && replay(client);
}

static _Noreturn void give_up(Client *client) {
    child_kill(&client->link.child);
    if (client->game.move_count > 0)
        report("the game so far: %s", client->game.request.text);
    fail(EXIT_FAILURE, "giving up: the engine (%s) %s", quote_path(client->program).text,
         client->link.fault);
}

static bool find_forbidden(Client *client, Snapshot *game) {
    if (game->setup.rule != RULE_RENJU || game->result != UNFINISHED)
        return true;
    Reply legal;
    if (!demand(client, (Request){"legal", .form = HAS_MOVES}, &legal))
        return false;
    for (int cell = 0; cell < game_cells(game); cell++)
        game->forbidden[cell] = game->board[cell] == NO_SIDE;
    for (int i = 0; i < legal.move_count; i++)
        if (legal.moves[i] != PASS)
            game->forbidden[legal.moves[i]] = false;
    game->must_pass = legal.move_count == 0;
    return true;
}

// An `ai` that plays nothing would otherwise be asked again for ever.
static bool read_back_game(Client *client, bool must_differ) {
    Reply shown;
    if (!demand(client, (Request){"show", .form = HAS_GAME}, &shown))
        return false;
    if (must_differ && strcmp(shown.game.request.text, client->game.request.text) == 0)
        return link_fault(&client->link, "lost track of the game");
    client->link.numbering.cells = game_cells(&shown.game);
    if (!find_forbidden(client, &shown.game))
        return false;
    client->game = shown.game; // last, since a new engine is asked again
    return true;
}

// A search is noted as the move that it found, which a second one might not find.
static void note_change(Client *client, Request request, Effect effect, const Reply *reply) {
    char played[32] = "pass";
    Text choice = value_of(reply->words, "choice");
    if (effect != CHANGES)
        buffer_release(&client->journal);
    if (effect == STARTS) {
        request = (Request){.text = client->game.request.text};
    } else if (request.form == HAS_MOVE) {
        if (reply->move == NO_CELL)
            (void)snprintf(played, sizeof played, "choose %.*s", (int)choice.length, choice.start);
        else if (reply->move != PASS)
            (void)snprintf(played, sizeof played, "move %d",
                           reply->move + client->link.numbering.base);
        request.text = played;
    }
    request_write(request, &client->journal);
    client->changes++;
}

static bool attempt(Client *client, Request request, Effect effect, Reply *reply) {
    if (!request_send(&client->link, request, reply))
        return false;
    received_release(&client->answer);
    client->answer = client->link.received;
    client->link.received = (Received){0};
    if (effect == LOOKS || reply->kind == REPLY_ERROR)
        return true;
    if (!read_back_game(client, request.form == HAS_MOVE))
        return false;
    note_change(client, request, effect, reply);
    return true;
}

static void replace_engine(Client *client, int restarts) {
    if (restarts == RESTARTS)
        give_up(client);
    report("the engine %s; starting a new one", client->link.fault);
    child_kill(&client->link.child);
}

static bool persist(Client *client, Request request, Effect effect, Reply *reply) {
    bool answered = attempt(client, request, effect, reply);
    for (int restarts = 0; !answered; restarts++) {
        replace_engine(client, restarts);
        answered = start(client) && restore(client) && attempt(client, request, effect, reply);
    }
    return reply->kind == REPLY_OK;
}

static bool pick_seed(Client *client, uint64_t *seed) {
    Reply reply;
    return demand(client, (Request){.text = "set seed=random"}, &reply) &&
           (text_to_number(value_of(reply.words, "seed"), seed) == NUMBER_OK ||
            link_fault(&client->link, "does not speak the protocol"));
}

void client_open(Client *client, const char *program, const uint64_t *seed, int base,
                 bool shows_progress) {
    *client = (Client){.program = program};
    client->link.numbering.base = base;
    client->link.shows_progress = shows_progress;
    if (!start(client) || (!seed && !pick_seed(client, &client->seed))) {
        child_kill(&client->link.child);
        fail(EXIT_FAILURE, "the engine (%s) %s", quote_path(program).text, client->link.fault);
    }
    client_set_seed(client, seed ? *seed : client->seed);
}

void client_close(Client *client) {
    if (client->link.child.pid != 0)
        child_dismiss(&client->link.child);
    received_release(&client->link.received);
    received_release(&client->answer);
    buffer_release(&client->journal);
}

void client_set_seed(Client *client, uint64_t seed) {
    client->seed = seed;
    Reply reply;
    if (!client_ask(client, (Request){.text = set_request(client).text}, &reply)) {
        link_fault(&client->link, "refused its settings");
        give_up(client);
    }
}

bool client_ask(Client *client, Request request, Reply *reply) {
    return persist(client, request, LOOKS, reply);
}

bool client_change(Client *client, Request request, Reply *reply) {
    return persist(client, request, CHANGES, reply);
}

bool client_start(Client *client, Request request, Reply *reply) {
    return persist(client, request, STARTS, reply);
}

bool client_read(Client *client, Request request, Reply *reply) {
    return persist(client, request, READS, reply);
}

Buffer client_set_aside(const Client *client) {
    Buffer journal = {0};
    buffer_add(&journal, buffer_text(&client->journal));
    if (journal.failed)
        fail(EXIT_FAILURE, "out of memory");
    return journal;
}

void client_come_back(Client *client, Buffer *journal) {
    buffer_release(&client->journal);
    client->journal = *journal;
    *journal = (Buffer){0};
    bool is_back = replay(client) && read_back_game(client, false);
    for (int restarts = 0; !is_back; restarts++) {
        replace_engine(client, restarts);
        is_back = start(client) && restore(client) && read_back_game(client, false);
    }
}
