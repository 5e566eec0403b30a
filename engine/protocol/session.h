// What one run of the engine holds, whichever dialect it speaks.
#ifndef TTT_PROTOCOL_SESSION_H
#define TTT_PROTOCOL_SESSION_H

#include "engine.h"
#include "protocol/input.h"
#include "protocol/output.h"
#include "protocol/refusal.h"
#include "rules/game.h"

enum { DEFAULT_HASH_MB = 64 };

typedef struct {
    size_t hash_mb;
    int base;
    bool info;
    bool shows_threads; // they have been set
} Settings;

typedef struct {
    const Port *port;
    bool leaving;
    Settings settings;
    Game game;
    Engine engine;
    Refusal refusal; // of the last request that failed
    Input input;
    Output output;
} Session;

void session_init(Session *session, const Port *port);

void session_release(Session *session);

// Makes sure of tables of this size, or refuses.
bool session_reserve(Session *session, size_t megabytes, Purpose purpose);

// Waits for the next line, first sending what is owed. False once input or output has ended.
bool session_next_line(Session *session, Line *line);

// For a search to call now and then: sends what is owed, and takes in what has arrived without
// waiting. The line being served does not survive this.
void session_exchange(Session *session);

#endif
