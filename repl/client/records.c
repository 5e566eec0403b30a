#include "client/records.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "io/file.h"

enum { MAX_REQUEST = 256 };

const char *const FORMAT_WORDS[] = {"ttt", "sgf", "psq", "moves", NULL};

const char *format_of_name(const char *path) {
    const char *dot = strrchr(path, '.');
    Text ending = text_of(dot ? dot + 1 : "");
    if (text_is(ending, "sgf"))
        return "sgf";
    return text_is(ending, "psq") ? "psq" : "ttt";
}

bool records_load(Client *client, const char *path, const char *keys, Players *players,
                  Reply *reply) {
    char request[MAX_REQUEST];
    (void)snprintf(request, sizeof request, "read %s", keys);
    Buffer content = {0};
    const char *reason = file_read(path, &content);
    bool is_read =
        !reason &&
        client_read(client, (Request){request, PLAIN, LONG_TASK_MS, buffer_text(&content)}, reply);
    buffer_release(&content);
    if (reason)
        (void)snprintf(reply->message, sizeof reply->message, "%s", reason);
    if (!is_read)
        return false;
    players->opponent = HUMAN;
    (void)parse_opponent(value_of(reply->words, "opponent"), &players->opponent);
    (void)parse_level(value_of(reply->words, "level"), &players->level);
    (void)parse_side(value_of(reply->words, "side"), &players->side);
    return true;
}

bool records_write(Client *client, const char *keys, Players players, Reply *reply) {
    char request[MAX_REQUEST];
    (void)snprintf(request, sizeof request, "write %s opponent=%s level=%s side=%s", keys,
                   OPPONENT_WORDS[players.opponent], LEVEL_WORDS[players.level],
                   SIDE_WORDS[players.side]);
    return client_ask(client, (Request){request, .search_ms = LONG_TASK_MS}, reply);
}

Loss records_compare(Client *client, const char *path, const char *keys) {
    static const char *const losses[] = {"nothing", "game", "extras", NULL};
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return LOSES_NOTHING;
    char request[MAX_REQUEST];
    (void)snprintf(request, sizeof request, "compare %s", keys);
    Buffer content = {0};
    Reply reply;
    int loss = -1;
    if (!file_read(path, &content) &&
        client_ask(client, (Request){request, PLAIN, LONG_TASK_MS, buffer_text(&content)}, &reply))
        loss = text_find(value_of(reply.words, "loses"), losses);
    buffer_release(&content);
    return loss < 0 ? LOSES_FILE : (Loss)loss;
}
