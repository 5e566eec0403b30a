// Feeds bytes to the readers of all formats, and what they accept to the writers and back.
#undef NDEBUG
#include <assert.h>
#include <string.h>
#include <strings.h>

#include "records/format.h"
#include "records/saved_game.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const MoveContext CONTEXT = {{.width = 15, .height = 15, .k = 5, .first = SIDE_X}, 1};

static bool is_safe_to_print(const Remark *remark) {
    for (Text rest = text_of(remark->text); rest.length > 0;)
        if (!text_is_printable_ascii(take_line(&rest)))
            return false;
    return true;
}

// A refusal names a place in the file and a cause.
static bool read_record(Text file, Record *record) {
    bool accepted = format_read(file, CONTEXT, record);
    assert(is_safe_to_print(&record->notes) && is_safe_to_print(&record->fault));
    assert(accepted == (record->fault.text[0] == '\0'));
    assert(accepted ||
           (record->fault_place >= file.start && record->fault_place <= file.start + file.length));
    return accepted;
}

// What the engine would be sent.
static void request_of(const Record *record, NewRequest *room, Text *request) {
    *room = game_request(&record->game, SAVED_GAME_BASE);
    *request = record->format == FORMAT_TTT ? record->request : text_of(room->text);
}

static void check_same_game(const Record *one, const Record *other) {
    NewRequest rooms[2];
    Text requests[2];
    request_of(one, &rooms[0], &requests[0]);
    request_of(other, &rooms[1], &requests[1]);
    assert(requests[0].length == requests[1].length);
    assert(strncasecmp(requests[0].start, requests[1].start, requests[0].length) == 0);
    assert(text_is_printable_ascii(requests[0]) && text_is(text_take_word(&requests[0]), "new"));
}

// Each format refuses the game, or gives it back with nothing to remark on.
static void check_round_trips(const Record *record) {
    static Record again;
    for (int format = 0; FORMAT_WORDS[format]; format++) {
        RecordText out;
        Remark refusal;
        if (!format_write((Format)format, &record->game, record->players, CONTEXT.setup, &out,
                          &refusal))
            continue;
        assert(read_record(text_of(out.text), &again) && again.format == (Format)format);
        assert(!again.notes.text[0] && !again.has_extras && !again.unknown_rule.start);
        check_same_game(record, &again);
    }
}

// CR LF and blank lines change nothing; nor do capitals, but in SGF's long names.
static void check_edited(Text file, const Record *record) {
    static char edited[SAVED_GAME_LIMIT];
    static Record again;
    static const char line_ends[] = {' ', '\r', '\n', '\r', '\n'};
    if (file.length * sizeof line_ends > sizeof edited)
        return;
    size_t length = 0;
    for (size_t i = 0; i < file.length; i++) {
        char byte = file.start[i];
        bool raised = byte >= 'a' && byte <= 'z' && record->format != FORMAT_SGF;
        if (byte == '\n') {
            memcpy(edited + length, line_ends, sizeof line_ends);
            length += sizeof line_ends;
        } else {
            edited[length++] = (char)(raised ? byte - 'a' + 'A' : byte);
        }
    }
    assert(read_record((Text){edited, length}, &again));
    check_same_game(record, &again);
    assert(memcmp(&again.players, &record->players, sizeof again.players) == 0);
}

// Where a format marks its end, the beginning of a file is refused or has lost nothing.
static void check_cut(Text beginning, const Record *record) {
    static Record cut;
    if (read_record(beginning, &cut) && cut.format == record->format &&
        (cut.format == FORMAT_TTT || cut.format == FORMAT_SGF))
        check_same_game(record, &cut);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Record record;
    Text file = {(const char *)data, size};
    if (!read_record(file, &record))
        return 0;
    if (record.format != FORMAT_TTT)
        check_round_trips(&record);
    check_edited(file, &record);
    for (size_t quarters = 1; quarters < 4; quarters++)
        check_cut((Text){file.start, size * quarters / 4}, &record);
    return 0;
}
