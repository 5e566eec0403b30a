#include "records/reading.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void reading_release(Reading *reading) {
    buffer_release(&reading->decoded);
    buffer_release(&reading->places);
    buffer_release(&reading->properties);
    buffer_release(&reading->notes);
}

bool reading_refuse(Reading *reading, const char *place, const char *format, ...) {
    char cause[MAX_MESSAGE];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);

    const char *start = reading->file.start;
    if (reading->format == FORMAT_LIB)
        return refuse(reading->refusal, BAD_RECORD, "byte %d: %s", (int)(place - start) + 1, cause);
    const char *line_start = start;
    int line = 1;
    for (const char *at = start; at < place; at++) {
        if (*at != '\r' && *at != '\n')
            continue;
        line += *at == '\r' || at == start || at[-1] != '\r';
        line_start = at + 1;
    }
    if (reading->format != FORMAT_SGF && reading->format != FORMAT_MOVES)
        return refuse(reading->refusal, BAD_RECORD, "line %d: %s", line, cause);
    return refuse(reading->refusal, BAD_RECORD, "line %d, column %d: %s", line,
                  (int)(place - line_start) + 1, cause);
}

bool reading_refuse_for_memory(Reading *reading) {
    return refuse(reading->refusal, NO_MEMORY, "there is no room for the record");
}

const char *reading_place(const Reading *reading, NodeId node) {
    uint32_t offset = 0;
    size_t at = (size_t)(node - 1) * sizeof offset;
    if (at < reading->places.length)
        memcpy(&offset, reading->places.bytes + at, sizeof offset);
    return reading->file.start + offset;
}

void reading_put_move(Reading *reading, Side side, int column, int row) {
    char move[] = {side == SIDE_X ? 'B' : 'W', '[', (char)('a' + column), (char)('a' + row), ']'};
    buffer_add(&reading->properties, (Text){move, sizeof move});
}

void reading_put_board(Reading *reading, Shape shape, Side first) {
    Buffer *properties = &reading->properties;
    buffer_format(properties, "FF[4]GM[4]SZ[%d", shape.width);
    if (shape.height != shape.width)
        buffer_format(properties, ":%d", shape.height);
    if (shape.k != GOMOKU_K)
        buffer_format(properties, "]KROW[%d", shape.k);
    buffer_add(properties, text_of(first == SIDE_X ? "]" : "]FIRST[W]PL[W]"));
}

bool reading_add_node(Reading *reading, NodeId *node, const char *place) {
    uint32_t offset = (uint32_t)(place - reading->file.start);
    buffer_add(&reading->places, (Text){(const char *)&offset, sizeof offset});
    *node = tree_add(reading->tree, *node, buffer_text(&reading->properties));
    reading->properties.length = 0;
    return (*node != NO_NODE && !reading->places.failed && !reading->properties.failed) ||
           reading_refuse_for_memory(reading);
}

bool reading_add_text(Reading *reading, NodeId node, const char *name, Text text) {
    enum { MOST_JOINED_BYTES = 4096 }; // each addition copies the whole node
    if (tree_properties(reading->tree, node).length > MOST_JOINED_BYTES)
        return reading_refuse(reading, reading_place(reading, node),
                              "the game has more than %d bytes of headers", MOST_JOINED_BYTES);
    Buffer joined = {0};
    Text earlier;
    if (tree_get(reading->tree, node, name, &earlier)) {
        property_unescape(earlier, &joined);
        buffer_add_byte(&joined, '\n');
    }
    buffer_add(&joined, text);
    bool needs_utf8 = !text_is_ascii(text) && text_is_utf8(text);
    bool is_set = !joined.failed && tree_set(reading->tree, node, name, buffer_text(&joined)) &&
                  (!needs_utf8 || tree_set(reading->tree, node, "CA", text_of("UTF-8")));
    buffer_release(&joined);
    return is_set || reading_refuse_for_memory(reading);
}

bool reading_take_shape(Reading *reading, Text width, Text height, Shape *shape) {
    shape->k = GOMOKU_K;
    return (text_to_int(text_trim(width), MIN_SIDE, MAX_SIDE, &shape->width) &&
            text_to_int(text_trim(height), MIN_SIDE, MAX_SIDE, &shape->height)) ||
           reading_refuse(reading, width.start, "there is no board of %s by %s; sides are 3 to 26",
                          quote(width).string, quote(height).string);
}

bool reading_check_point(Reading *reading, Text written, Shape shape, int column, int row) {
    return (column >= 0 && column < shape.width && row >= 0 && row < shape.height) ||
           reading_refuse(reading, written.start, "%s is off the %dx%d board",
                          quote(written).string, shape.width, shape.height);
}

Text take_line(Text *rest) {
    Text line = {rest->start, 0};
    while (line.length < rest->length && line.start[line.length] != '\n' &&
           line.start[line.length] != '\r')
        line.length++;
    *rest = text_after(*rest, line.length);
    text_skip(rest, "\r");
    text_skip(rest, "\n");
    return text_trim(line);
}

Text take_filled_line(Text *rest) {
    take_run(rest, WHITE_SPACE);
    return take_line(rest);
}

Text take_run(Text *rest, const char *bytes) {
    Text run = {rest->start, 0};
    while (run.length < rest->length && run.start[run.length] != '\0' &&
           strchr(bytes, ascii_lower(run.start[run.length])))
        run.length++;
    *rest = text_after(*rest, run.length);
    return run;
}
