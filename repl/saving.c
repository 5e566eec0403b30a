#include "saving.h"

#include <stdio.h>
#include <sys/stat.h>

#include "quote.h"
#include "saved_game.h"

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

static bool may_replace(Session *session, const char *path) {
    struct stat status;
    SavedGame saved;
    LoadFailure failure;
    // What is not a regular file is never replaced, so there is nothing to ask.
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        read_saved_game(path, &saved, &failure))
        return true;
    printf("%s exists and is not a saved game that this ttt can read.\n", quote_path(path).text);
    return session_confirm(session, "Replace it (yes/no)? ");
}

void save_game(Session *session, const char *path) {
    if (!may_replace(session, path)) {
        puts("Not saved.");
        return;
    }
    SavedText saved = saved_game_format(session_game(session), session->players);
    const char *reason = file_replace(path, text_of(saved.text));
    if (reason)
        printf("Cannot save %s: %s.\n", quote_path(path).text, reason);
    else
        printf("Saved %s.\n", quote_path(path).text);
}

bool load_game(Session *session, const char *path, LoadFailure *failure) {
    SavedGame saved;
    if (!read_saved_game(path, &saved, failure))
        return false;
    Reply reply;
    client_set_base(&session->client, SAVED_GAME_BASE);
    bool accepted = session_set_up(session, saved.request, &reply);
    client_set_base(&session->client, session->style.base);
    if (!accepted)
        return describe_damage(path, saved.request_line, reply.message, failure);
    session->players = saved.players;
    return true;
}
