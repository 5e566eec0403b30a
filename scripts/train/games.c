#include "games.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

void give_up(const char *subject, const char *cause) {
    fprintf(stderr, "selfplay: %s: %s\n", subject, cause);
    exit(EXIT_FAILURE);
}

FILE *open_to_read(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        give_up(path, strerror(errno));
    return file;
}

void *allocate(size_t bytes) {
    void *memory = aligned_alloc(CACHE_LINE, bytes + -bytes % CACHE_LINE);
    if (!memory)
        give_up("memory", strerror(errno));
    return memset(memory, 0, bytes);
}

void training_game_start(const TrainingGame *game, Board *board) {
    board_init(board, game->shape, SIDE_X);
    board_set_rule(board, game->rule, SIDE_X);
}

void training_game_write(const TrainingGame *game, FILE *file) {
    Shape shape = game->shape;
    fprintf(file, "%d %d %d %d %d %d", shape.width, shape.height, shape.k, game->rule, game->length,
            game->last_score);
    for (const TrainingPly *ply = game->plies; ply < game->plies + game->length; ply++)
        fprintf(file, " %d %d %d", ply->played, ply->best, ply->score);
    fputc('\n', file);
}

static bool read_ply(TrainingPly *ply, int cells, FILE *file) {
    return fscanf(file, "%6d %6d %6d", &ply->played, &ply->best, &ply->score) == 3 &&
           ply->played >= 0 && ply->played < cells;
}

bool training_game_read(TrainingGame *game, FILE *file) {
    Shape *shape = &game->shape;
    int rule = RULES;
    int fields = fscanf(file, "%6d %6d %6d %6d %6d %6d", &shape->width, &shape->height, &shape->k,
                        &rule, &game->length, &game->last_score);
    if (fields == EOF)
        return false;
    game->rule = (Rule)rule;
    bool is_whole = fields == 6 && shape_is_valid(*shape) && rule >= 0 && rule < RULES &&
                    game->length >= 0 && game->length <= MAX_PLY;
    for (int i = 0; is_whole && i < game->length; i++)
        is_whole = read_ply(&game->plies[i], shape_cells(*shape), file);
    if (!is_whole)
        give_up("games", "a line is not a whole game");
    return true;
}

#define HEADER_WORD(index, value) {#value, value},
static const struct {
    const char *name;
    int value;
} HEADER[] = {NETWORK_HEADER(HEADER_WORD)};
enum { HEADER_WORDS = sizeof HEADER / sizeof *HEADER };

static void write_word(int word, FILE *file) {
    fputc((uint16_t)word & 0xFF, file);
    fputc((uint16_t)word >> 8, file);
}

static int16_t read_word(FILE *file, const char *path) {
    uint8_t bytes[2];
    if (fread(bytes, sizeof bytes, 1, file) != 1)
        give_up(path, "it is too short for this architecture");
    return (int16_t)(bytes[0] | bytes[1] << 8);
}

void weights_write(const Network *network, FILE *file) {
    for (int i = 0; i < HEADER_WORDS; i++)
        write_word(HEADER[i].value, file);
    for (int i = 0; i < NETWORK_WEIGHTS; i++)
        write_word(network->weights[i], file);
}

void weights_read(Network *network, const char *path) {
    FILE *file = open_to_read(path);
    for (int i = 0; i < HEADER_WORDS; i++) {
        if (read_word(file, path) != (int16_t)HEADER[i].value) {
            char cause[80];
            snprintf(cause, sizeof cause, "it is for another architecture: its %s differs",
                     HEADER[i].name);
            give_up(path, cause);
        }
    }
    for (int i = 0; i < NETWORK_WEIGHTS; i++)
        network->weights[i] = read_word(file, path);
    if (fgetc(file) != EOF)
        give_up(path, "it is too long for this architecture");
    fclose(file);
}
