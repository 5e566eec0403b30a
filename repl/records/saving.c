#include "records/saving.h"

#include <stdio.h>
#include <sys/stat.h>

#include "records/file.h"
#include "records/saved_game.h"

static bool describe_damage(const char *path, int line, const char *cause, LoadFailure *failure) {
    (void)snprintf(failure->text, sizeof failure->text, "%s: line %d: %s", quote_path(path).text,
                   line, cause);
    return false;
}

static bool read_saved_game(const char *path, SavedGame *saved, LoadFailure *failure) {
    // A byte-order mark does not count, and one byte more shows that the limit was passed.
    char buffer[SAVED_GAME_LIMIT + sizeof UTF8_BYTE_ORDER_MARK];
    Text content;
    const char *reason = file_read(path, buffer, sizeof buffer, &content);
    if (reason) {
        (void)snprintf(failure->text, sizeof failure->text, "%s: %s", quote_path(path).text,
                       reason);
        return false;
    }
    Damage damage;
    return saved_game_parse(content, saved, &damage) ||
           describe_damage(path, damage.line, damage.cause, failure);
}

bool holds_other_file(const char *path) {
    struct stat status;
    SavedGame saved;
    LoadFailure failure;
    // What is not a regular file is never replaced, so there is nothing to lose.
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           !read_saved_game(path, &saved, &failure);
}

const char *save_game(const char *path, const Snapshot *game, Players players) {
    return file_replace(path, text_of(saved_game_format(game, players).text));
}

bool load_game(Client *client, const char *path, Players *players, LoadFailure *failure) {
    SavedGame saved;
    if (!read_saved_game(path, &saved, failure))
        return false;
    Reply reply;
    int base = client->link.base;
    client_set_base(client, SAVED_GAME_BASE);
    bool accepted = client_change(client, (Request){.text = saved.request}, &reply);
    client_set_base(client, base);
    if (!accepted)
        return describe_damage(path, saved.request_line, reply.message, failure);
    *players = saved.players;
    return true;
}
