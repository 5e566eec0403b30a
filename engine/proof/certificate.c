#include "proof/certificate.h"

#include <string.h>

static void put_char(Certificate *certificate, char c) {
    certificate->text[certificate->length++] = c;
}

static void put_text(Certificate *certificate, const char *text) {
    while (*text)
        put_char(certificate, *text++);
}

static void put_number(Certificate *certificate, uint32_t number) {
    size_t digits = 1;
    for (uint32_t rest = number; rest >= 10; rest /= 10)
        digits++;
    char *end = certificate->text + (certificate->length += digits);
    for (; digits > 0; digits--, number /= 10)
        *--end = (char)('0' + number % 10);
}

static void put_cell(Certificate *certificate, char before, int cell) {
    put_char(certificate, before);
    put_number(certificate, (uint32_t)cell + 1);
}

// Takes the lock, when there is room for a line. The first thread always finds some.
static bool begin_line(Certificate *certificate, Budget *helper) {
    while (!helper || !helper->spent) {
        spin_lock(&certificate->lock);
        if (!helper || certificate->length < BACKLOG_BYTES - 2 * CERTIFICATE_LINE_BYTES)
            return true;
        spin_unlock(&certificate->lock);
        thread_nap();
        budget_check(helper);
    }
    return false;
}

static void end_line(Certificate *certificate, const Budget *helper) {
    put_char(certificate, '\n');
    const char *line = certificate->text;
    const char *end = line;
    if (!helper) {
        end += certificate->length;
        certificate->text = certificate->backlogs[line == certificate->backlogs[0]];
        certificate->length = 0;
    }
    spin_unlock(&certificate->lock);
    while (line < end) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        certificate->sink(certificate->context, line, (size_t)(newline - line));
        line = newline + 1;
    }
}

// A number stands for that many free cells, and those at the end are left out.
static void put_marks(Certificate *certificate, StepHead head) {
    int next = 0;
    for (int i = 0; i < CELL_WORDS; i++) {
        uint64_t left = head.owned[SIDE_X].word[i] | head.owned[SIDE_O].word[i];
        for (; left; left &= left - 1) {
            int cell = 64 * i + __builtin_ctzll(left);
            if (cell == head.move)
                continue;
            if (cell > next)
                put_number(certificate, (uint32_t)(cell - next));
            put_char(certificate, bits_have(head.owned[SIDE_X].word, cell) ? 'x' : 'o');
            next = cell + 1;
        }
    }
    if (next == 0)
        put_char(certificate, '.');
}

static StepNumber begin_step(Certificate *certificate, const char *kind, StepHead head) {
    if (!begin_line(certificate, head.helper))
        return 0;
    StepNumber number = certificate->spare_count > 0
                            ? certificate->spare[--certificate->spare_count]
                            : ++certificate->highest;
    put_text(certificate, kind);
    put_number(certificate, number);
    put_text(certificate, head.side == SIDE_X ? " x " : " o ");
    put_marks(certificate, head);
    if (head.move == NO_CELL)
        put_text(certificate, " pass");
    else
        put_cell(certificate, ' ', head.move);
    return number;
}

void certificate_claim(Certificate *certificate, const Board *board, Value value, ProofSink *sink,
                       void *context) {
    static const char *const values[] = {
        [VALUE_LOSS] = " value=loss", [VALUE_DRAW] = " value=draw", [VALUE_WIN] = " value=win"};
    certificate->sink = sink;
    certificate->context = context;
    certificate->highest = 0;
    certificate->spare_count = 0;
    certificate->text = certificate->backlogs[0];
    certificate->length = 0;
    atomic_init(&certificate->lock, false);
    begin_line(certificate, NULL);
    put_text(certificate, "claim size=");
    put_number(certificate, (uint32_t)board->shape.width);
    put_char(certificate, 'x');
    put_number(certificate, (uint32_t)board->shape.height);
    put_text(certificate, " k=");
    put_number(certificate, (uint32_t)board->shape.k);
    if (board->rule == RULE_EXACT)
        put_text(certificate, " rule=exact");
    if (board->rule == RULE_RENJU)
        put_text(certificate,
                 board->restricted == SIDE_X ? " rule=renju first=x" : " rule=renju first=o");
    put_text(certificate, " board=");
    for (int cell = 0; cell < shape_cells(board->shape); cell++) {
        if (cell > 0 && cell % board->shape.width == 0)
            put_char(certificate, '/');
        put_char(certificate, "xo."[board_at(board, cell)]);
    }
    put_text(certificate, board->turn == SIDE_X ? " turn=x" : " turn=o");
    put_text(certificate, values[value]);
    put_text(certificate, board->rule == RULE_FREESTYLE ? "\nversion 1" : "\nversion 2");
    end_line(certificate, NULL);
}

StepNumber certificate_step(Certificate *certificate, StepHead head, const Answer answers[],
                            int count) {
    StepNumber number = begin_step(certificate, "step ", head);
    if (!number)
        return 0;
    for (int i = 0; i < count; i++) {
        const Answer *answer = &answers[i];
        if (answer->reply == NO_CELL)
            put_text(certificate, " *");
        else
            put_cell(certificate, ' ', answer->reply);
        if (answer->step.number == 0) {
            put_cell(certificate, '!', answer->finish);
            continue;
        }
        put_char(certificate, ':');
        put_number(certificate, answer->step.number);
        if (answer->step.is_last_use && certificate->spare_count < MOST_SPARE_NUMBERS)
            certificate->spare[certificate->spare_count++] = answer->step.number;
    }
    end_line(certificate, head.helper);
    return number;
}

StepNumber certificate_threat(Certificate *certificate, StepHead head, int block, Citation then,
                              int finish) {
    Answer answers[] = {{(int16_t)block, (int16_t)finish, then}, {NO_CELL, (int16_t)block, {0}}};
    int is_foul = then.number == 0 && finish == block;
    return certificate_step(certificate, head, answers + is_foul, 2 - is_foul);
}

StepNumber certificate_pairing(Certificate *certificate, StepHead head, const int16_t cells[],
                               int count) {
    StepNumber number = begin_step(certificate, "pairs ", head);
    if (!number)
        return 0;
    for (int i = 0; i < count; i++)
        put_cell(certificate, i % 2 ? '-' : ' ', cells[i]);
    end_line(certificate, head.helper);
    return number;
}

void certificate_end(Certificate *certificate, StepNumber of_mover, StepNumber of_waiter) {
    begin_line(certificate, NULL);
    put_text(certificate, "end");
    for (int i = 0; i < 2; i++) {
        StepNumber number = i ? of_waiter : of_mover;
        if (number) {
            put_char(certificate, ' ');
            put_number(certificate, number);
        }
    }
    end_line(certificate, NULL);
}
