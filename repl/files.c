#include "files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "client/records.h"
#include "io/signals.h"

// A script that saves over its last game must go on doing so, and a question would swallow its next
// line.
static bool may_replace(ReplSession *session, const char *path, const char *keys) {
    static const char *const warnings[] = {
        [LOSES_GAME] = "holds another game",
        [LOSES_EXTRAS] = "holds more than ttt would save, such as names, comments or variations",
        [LOSES_FILE] = "exists and is not a saved game that this ttt can read",
    };
    Loss loss = records_compare(&session->client, path, keys);
    if (loss == LOSES_NOTHING || (loss == LOSES_GAME && !session->input.on_terminal))
        return true;
    printf("%s %s.\n", quote_path(path).text, warnings[loss]);
    return session_confirm(session, "Replace it (yes/no)? ");
}

static bool write_for(ReplSession *session, const char *path, const char *keys) {
    Reply reply;
    if (records_write(&session->client, keys, session->players, &reply))
        return true;
    printf("Cannot save %s: %s%s.\n", quote_path(path).text, reply.message,
           strcmp(format_of_name(path), "psq") == 0 ? "; a name that ends in .ttt holds any game"
                                                    : "");
    return false;
}

void files_save(ReplSession *session, const char *path) {
    char keys[32];
    (void)snprintf(keys, sizeof keys, "format=%s at=%s", format_of_name(path),
                   session->browsing ? "end" : "here");
    if (!write_for(session, path, keys)) // so that nothing is asked where saving is going to fail
        return;
    if (!may_replace(session, path, keys)) {
        puts("Not saved.");
        return;
    }
    if (!write_for(session, path, keys))
        return;
    const char *reason = file_replace(path, client_data(&session->client));
    if (reason) {
        printf("Cannot save %s: %s.\n", quote_path(path).text, reason);
        return;
    }
    printf("Saved %s%s.\n", quote_path(path).text,
           session->browsing ? ", with the later moves too" : "");
    session_tell(session);
}

bool files_load(ReplSession *session, const char *path, const char *keys, const char *done,
                Reply *reply) {
    if (!records_load(&session->client, path, keys, &session->players, reply))
        return false;
    printf("%s", done);
    session_tell(session);
    session_note_new_game(session);
    session_show_header(session);
    session->browsing = session_computers_turn(session) &&
                        session_game(session)->move_count < session_line(session).count;
    return true;
}

void files_play_moves(ReplSession *session, Text list) {
    Setup setup = session_game(session)->setup;
    char request[128];
    (void)snprintf(request, sizeof request,
                   "read format=moves main=last size=%dx%d k=%d first=%s rule=%s", setup.width,
                   setup.height, setup.k, SIDE_WORDS[setup.first],
                   RULE_WORDS[setup.rule == RULE_UNKNOWN ? RULE_FREESTYLE : setup.rule]);
    Reply reply;
    if (!client_read(&session->client, (Request){request, .data = list}, &reply)) {
        printf("Cannot play those moves: %s.\n", reply.message);
        return;
    }
    session_tell(session);
    session_note_new_game(session);
    session->is_kept = true;
    session_begin(session);
}

// ---- Stored games

static const char *outcome_of(const Snapshot *game, Players players) {
    if (game->result == UNFINISHED || game->result == DRAWN)
        return game->result == DRAWN ? "drawn" : "unfinished";
    if (players.opponent == HUMAN)
        return game->result == X_WON ? "X won" : "O won";
    return (game->result == X_WON) == (game_side_of(game, players.side) == SIDE_X) ? "you won"
                                                                                   : "you lost";
}

// Leaves that game on the board.
static void describe_stored(ReplSession *session, int number, StoredName name) {
    Path path = store_path(name);
    struct stat status;
    struct tm parts;
    char date[32] = "";
    if (stat(path.text, &status) == 0 && localtime_r(&status.st_mtime, &parts))
        (void)strftime(date, sizeof date, "%Y-%m-%d %H:%M", &parts);
    printf("%3d. %s  ", number, date);
    Players players = session->players;
    Reply reply;
    if (!records_load(&session->client, path.text, "", &players, &reply)) {
        printf("%s cannot be read: %s\n", quote_path(name.text).text, reply.message);
        return;
    }
    const Snapshot *game = session_game(session);
    Setup setup = game->setup;
    bool names_rule = setup.rule == RULE_EXACT || setup.rule == RULE_RENJU;
    printf("%dx%d%s%s, %s%s, %d move%s, %s\n", setup.width, setup.height, names_rule ? " " : "",
           names_rule ? RULE_WORDS[setup.rule] : "",
           players.opponent == HUMAN ? "two people" : "level ",
           players.opponent == HUMAN ? "" : LEVEL_WORDS[players.level], game->move_count,
           game->move_count == 1 ? "" : "s", outcome_of(game, players));
}

void files_list_stored(ReplSession *session, int most) {
    int count;
    StoredName *names = store_list(&count);
    Buffer aside = client_set_aside(&session->client);
    tzset();
    for (int i = 0; i < count && i < most && !signals_interrupted(); i++)
        describe_stored(session, i + 1, names[i]);
    client_come_back(&session->client, &aside);
    free(names);
    if (count == 0)
        puts("No games are stored yet.");
    else if (count > most)
        printf("'resume N' opens one, and 'games %d' lists them all.\n", count);
    else
        puts("'resume N' opens one.");
}

static bool find_stored(int number, StoredName *name) {
    if (number == 0 && store_find_unfinished(name))
        return true;
    int count;
    int index = number > 0 ? number - 1 : 0;
    StoredName *names = store_list(&count);
    if (index < count)
        *name = names[index];
    free(names);
    return index < count;
}

bool files_resume(ReplSession *session, int number, Reply *reply) {
    StoredName name;
    if (!find_stored(number, &name)) {
        (void)snprintf(reply->message, sizeof reply->message, "%s",
                       number > 1 ? "there is no such game; 'games' lists them"
                                  : "no games are stored yet");
        return false;
    }
    // Claimed before it is read, or a move that another program made in between would be lost.
    StoredName own = session->input.on_terminal ? store_claim(name) : name;
    if (!files_load(session, store_path(own).text, "", "", reply))
        return false;
    if (strcmp(own.text, name.text) != 0) {
        session->store.name = own;
        session->is_kept = true;
    }
    return true;
}
