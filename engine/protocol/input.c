#include "protocol/input.h"

#include <string.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

enum { MARK_LENGTH = sizeof BYTE_ORDER_MARK - 1, MAX_RAW_LINE = MARK_LENGTH + MAX_LINE + 1 };

// Enough of an overlong line to show a likely cause, such as CR line ends.
enum { KEPT_TAIL = 256 };

// Finds where the line that goes on at `from` ends, line end included. False if it has not ended.
static bool find_line_end(const Input *input, size_t from, size_t *end) {
    const char *feed = memchr(input->bytes + from, '\n', input->end - from);
    *end = feed ? (size_t)(feed - input->bytes) + 1 : input->end;
    return feed || input->ended;
}

static Text without_line_end(const Input *input, size_t start, size_t end) {
    if (end > start && input->bytes[end - 1] == '\n')
        end--;
    if (end > start && input->bytes[end - 1] == '\r')
        end--;
    return (Text){input->bytes + start, end - start};
}

static size_t moved_back(size_t offset, size_t distance) {
    return offset > distance ? offset - distance : 0;
}

static void move_out_served_lines(Input *input) {
    memmove(input->bytes, input->bytes + input->start, input->end - input->start);
    input->searched = moved_back(input->searched, input->start);
    input->looked = moved_back(input->looked, input->start);
    input->end -= input->start;
    input->start = 0;
}

bool require_sound_line(Line line, Refusal *refusal) {
    if (line.fault == LINE_TOO_LONG)
        return refuse(refusal, BAD_LINE, "the line is longer than %d bytes", MAX_LINE);
    if (line.fault == LINE_HAS_NUL)
        return refuse(refusal, BAD_LINE,
                      "the line holds a NUL byte, as UTF-16 text does; send ASCII or UTF-8");
    return true;
}

void input_init(Input *input) {
    memset(input, 0, offsetof(Input, bytes)); // the buffer's pages stay untouched until needed
}

bool input_take_line(Input *input, Line *line) {
    if (!find_line_end(input, input->searched, &input->searched)) {
        if (input->end - input->start > MAX_RAW_LINE) {
            input->dropping = true;
            input->start = input->end - KEPT_TAIL;
        }
        return false;
    }
    if (input->searched == input->start && !input->dropping)
        return false;

    Text text = without_line_end(input, input->start, input->searched);
    if (input->lines_taken == 0 && text.length >= MARK_LENGTH &&
        memcmp(text.start, BYTE_ORDER_MARK, MARK_LENGTH) == 0)
        text = text_after(text, MARK_LENGTH);
    *line = (Line){text, LINE_OK};
    if (input->dropping || text.length > MAX_LINE)
        line->fault = LINE_TOO_LONG;
    else if (memchr(text.start, '\0', text.length))
        line->fault = LINE_HAS_NUL;

    input->start = input->searched;
    input->dropping = false;
    input->lines_taken++;
    return true;
}

bool input_fill(Input *input, const Port *port) {
    if (input->start == input->end || input->start >= INPUT_CAPACITY / 2)
        move_out_served_lines(input);
    if (input->ended || input->end == INPUT_CAPACITY)
        return true;
    ptrdiff_t count =
        port->read(port->context, input->bytes + input->end, INPUT_CAPACITY - input->end);
    if (count == PORT_ABANDONED)
        return false;
    input->end += (size_t)count;
    input->ended = count == PORT_END_OF_INPUT;
    return true;
}

Text input_find(Input *input, bool (*test)(Text line)) {
    if (input->looked < input->start)
        input->looked = input->start;
    size_t end = 0;
    while (input->looked < input->end && find_line_end(input, input->looked, &end)) {
        Text text = without_line_end(input, input->looked, end);
        if (text.length <= MAX_LINE && test(text_trim(text)))
            return text_trim(text);
        input->looked = end;
    }
    return text_of("");
}
