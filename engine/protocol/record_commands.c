// The commands that take records in and give them out, as bytes.
#include "protocol/commands.h"

enum { MAX_DATA_BYTES = 64 << 20 };

static bool command_data(Session *session, const Arguments *arguments) {
    Buffer *data = &session->data;
    Text piece = arguments->text[KEY_CELL];
    size_t before = data->length;
    if (piece.length == 0)
        buffer_release(data);
    else if (!argument_decode(piece, data, &session->refusal))
        return false;
    if (data->length > MAX_DATA_BYTES) {
        data->length = before;
        return refuse(&session->refusal, OUT_OF_RANGE, "data is limited to 64 MB");
    }
    output_number(&session->output, "ok bytes=", data->length);
    return true;
}

const Command RECORD_COMMANDS[] = {
    {"data", command_data, KEY_BIT(KEY_CELL), "data [TEXT]",
     "add bytes for the next request that takes some, or drop them all"},
    {0},
};
