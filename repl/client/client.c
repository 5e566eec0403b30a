#include "client/client.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/report.h"

enum { PROTOCOL_VERSION = 1, RESTARTS = 3 }; // for one request

typedef struct {
    char text[64];
} SetRequest;

static SetRequest set_request(const Client *client) {
    SetRequest request;
    (void)snprintf(request.text, sizeof request.text, "set seed=%" PRIu64 " base=%d info=%s",
                   client->seed, client->link.base, client->link.shows_progress ? "on" : "off");
    return request;
}

// For a request that no working engine refuses.
static bool demand(Client *client, const char *text, unsigned parts, Reply *reply) {
    Link *link = &client->link;
    if (!request_send(link, (Request){text, parts, 0}, reply))
        return false;
    if (reply->kind == REPLY_ERROR)
        (void)snprintf(link->fault, sizeof link->fault, "refused '%.20s': %s", text,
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
    return demand(client, "id", HAS_PROTOCOL, &reply) &&
           (reply.protocol == PROTOCOL_VERSION ||
            link_fault(link, "speaks another version of the protocol"));
}

static bool restore(Client *client) {
    Reply reply;
    client->link.cells = game_cells(&client->game);
    return demand(client, set_request(client).text, 0, &reply) &&
           (game_cells(&client->game) == 0 ||
            demand(client, game_request(&client->game, client->link.base).text, 0, &reply));
}

static _Noreturn void give_up(Client *client) {
    child_kill(&client->link.child);
    if (client->game.move_count > 0)
        report("the game so far: %s", game_request(&client->game, client->link.base).text);
    fail(EXIT_FAILURE, "giving up: the engine (%s) %s", quote_path(client->program).text,
         client->link.fault);
}

static bool find_forbidden(Client *client, Snapshot *game) {
    if (game->setup.rule == RULE_FREESTYLE || game->result != UNFINISHED)
        return true;
    Reply legal;
    if (!demand(client, "legal", HAS_LEGAL, &legal))
        return false;
    for (int cell = 0; cell < game_cells(game); cell++)
        game->forbidden[cell] = game->board[cell] == NO_SIDE;
    for (int i = 0; i < legal.cell_count; i++)
        game->forbidden[legal.cells[i]] = false;
    return true;
}

// An `ai` that plays nothing would otherwise be asked again for ever.
static bool read_back_game(Client *client, Request request) {
    Reply shown;
    if (!demand(client, "show", HAS_GAME, &shown))
        return false;
    if ((request.parts & HAS_MOVE) && shown.game.move_count != client->game.move_count + 1)
        return link_fault(&client->link, "lost track of the game");
    client->link.cells = game_cells(&shown.game);
    if (!find_forbidden(client, &shown.game))
        return false;
    client->game = shown.game; // last, since a new engine starts from it and is asked again
    return true;
}

static bool attempt(Client *client, Request request, bool changes_game, Reply *reply) {
    if (!request_send(&client->link, request, reply))
        return false;
    if ((reply->parts & HAS_GRADES) && reply->graded_count != client->game.move_count)
        return link_fault(&client->link, "lost track of the game");
    return (!changes_game || reply->kind == REPLY_ERROR || read_back_game(client, request));
}

static bool persist(Client *client, Request request, bool changes_game, Reply *reply) {
    bool answered = attempt(client, request, changes_game, reply);
    for (int restarts = 0; !answered; restarts++) {
        if (restarts == RESTARTS)
            give_up(client);
        report("the engine %s; starting a new one", client->link.fault);
        child_kill(&client->link.child);
        answered =
            start(client) && restore(client) && attempt(client, request, changes_game, reply);
    }
    return reply->kind == REPLY_OK;
}

static void send_settings(Client *client) {
    Reply reply;
    if (!client_ask(client, (Request){.text = set_request(client).text}, &reply)) {
        link_fault(&client->link, "refused its settings");
        give_up(client);
    }
}

void client_open(Client *client, const char *program, const uint64_t *seed, int base,
                 bool shows_progress) {
    *client = (Client){.program = program};
    client->link.base = base;
    client->link.shows_progress = shows_progress;
    Reply reply;
    if (!start(client) || (!seed && !demand(client, "set seed=random", HAS_SEED, &reply))) {
        child_kill(&client->link.child);
        fail(EXIT_FAILURE, "the engine (%s) %s", quote_path(program).text, client->link.fault);
    }
    client_set_seed(client, seed ? *seed : reply.seed);
}

void client_close(Client *client) {
    if (client->link.child.pid != 0)
        child_dismiss(&client->link.child);
}

void client_set_seed(Client *client, uint64_t seed) {
    client->seed = seed;
    send_settings(client);
}

void client_set_base(Client *client, int base) {
    client->link.base = base;
    send_settings(client);
}

void client_resume(Client *client, const Snapshot *game) {
    Reply reply;
    if (!client_change(client, (Request){.text = game_request(game, client->link.base).text},
                       &reply)) {
        link_fault(&client->link, "refused its own game");
        give_up(client);
    }
}

bool client_ask(Client *client, Request request, Reply *reply) {
    return persist(client, request, false, reply);
}

bool client_change(Client *client, Request request, Reply *reply) {
    return persist(client, request, true, reply);
}
