// Feeds bytes to the parser of saved games.
#undef NDEBUG
#include <assert.h>
#include <string.h>
#include <strings.h>

#include "records/saved_game.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// A refusal names a line of the file and a cause that is safe to print.
static void check_damage(Text file, const Damage *damage) {
    int lines = 1;
    for (size_t i = 0; i < file.length; i++)
        lines += file.start[i] == '\n' || file.start[i] == '\r';
    assert(damage->line >= 1 && damage->line <= lines);
    assert(damage->cause[0] != '\0' && text_is_printable_ascii(text_of(damage->cause)));
}

// All that reaches the engine is one `new`.
static void check_request(const SavedGame *saved) {
    Text request = text_of(saved->request);
    assert(text_is_printable_ascii(request));
    assert(text_is(text_take_word(&request), "new"));
}

// Capitals, CR LF and blank lines change nothing.
static void check_edited(Text file, const SavedGame *saved) {
    static char edited[SAVED_GAME_LIMIT];
    static SavedGame again;
    static const char line_ends[] = {' ', '\r', '\n', '\r', '\n'};
    if (file.length * sizeof line_ends > sizeof edited)
        return;
    size_t length = 0;
    for (size_t i = 0; i < file.length; i++) {
        char byte = file.start[i];
        if (byte == '\n') {
            memcpy(edited + length, line_ends, sizeof line_ends);
            length += sizeof line_ends;
        } else {
            edited[length++] = (char)(byte >= 'a' && byte <= 'z' ? byte - 'a' + 'A' : byte);
        }
    }
    Damage damage;
    assert(saved_game_parse((Text){edited, length}, &again, &damage));
    assert(strcasecmp(again.request, saved->request) == 0);
    assert(again.players.opponent == saved->players.opponent);
    assert(again.players.level == saved->players.level);
    assert(again.players.side == saved->players.side);
}

// The beginning of a file is refused, or else nothing that matters was cut off.
static void check_cut(Text beginning, const SavedGame *saved) {
    static SavedGame cut;
    Damage damage;
    if (saved_game_parse(beginning, &cut, &damage))
        assert(strcmp(cut.request, saved->request) == 0);
    else
        check_damage(beginning, &damage);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static SavedGame saved;
    Text file = {(const char *)data, size};
    Damage damage;
    if (!saved_game_parse(file, &saved, &damage)) {
        check_damage(file, &damage);
        return 0;
    }
    check_request(&saved);
    check_edited(file, &saved);
    for (size_t eighths = 1; eighths < 8; eighths++)
        check_cut((Text){file.start, size * eighths / 8}, &saved);
    return 0;
}
