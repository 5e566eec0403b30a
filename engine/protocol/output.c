#include "protocol/output.h"

enum { MAX_DIGITS = 20 };

void output_init(Output *output, const Port *port) {
    output->port = port;
    output->length = 0;
    output->lost = false;
}

void output_flush(Output *output) {
    if (output->length > 0 && !output->lost)
        output->lost = !output->port->write(output->port->context, output->bytes, output->length);
    output->length = 0;
}

// Not snprintf, which would take most of the time of a simple request.
void output_digits(Output *output, uint64_t number) {
    char digits[MAX_DIGITS];
    size_t first = MAX_DIGITS;
    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    output_bytes(output, digits + first, MAX_DIGITS - first);
}
