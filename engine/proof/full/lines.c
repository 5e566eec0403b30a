#include "proof/full/lines.h"

void lines_advance(Lines *after, const Lines *before, Cells cell) {
    after->count = 0;
    for (int i = 0; i < before->count; i++)
        lines_add(after, before->line[i] & ~cell);
}

void lines_block(Lines *after, const Lines *before, Cells cells) {
    int count = 0;
    for (int i = 0, end = before->count; i < end; i++) {
        Cells line = before->line[i];
        after->line[count] = line;
        count += !(line & cells);
    }
    after->count = count;
}

Cells lines_threats(const Lines *lines) {
    Cells threats = 0;
    for (int i = 0; i < lines->count; i++)
        threats |= several(lines->line[i]) ? 0 : lines->line[i];
    return threats;
}
