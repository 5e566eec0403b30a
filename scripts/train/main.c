// The steps of training, which scripts/train/train strings together.
#include <stdlib.h>
#include <string.h>

#include "fit.h"
#include "player.h"
#include "search/tactics.h"

static const char USAGE[] =
    "usage: selfplay play SEED GAMES NODES WEIGHTS            print self-play games\n"
    "       selfplay fit SEED EPOCHS RATE [GAMES...]          print weights fitted to these files\n"
    "       selfplay refit SEED EPOCHS RATE WEIGHTS GAMES...  the same, going on from WEIGHTS\n"
    "       selfplay match SEED PAIRS NODES WEIGHTS OTHER     print WEIGHTS' wins, losses, draws\n";

enum { STRAYS = 12 };

// In place of network.bin, which does not fit after a change of architecture. Players get their
// weights from files, and samples use none.
const Network TRAINED_NETWORK = {{0}};

static int count_in(const char *text) {
    char *end;
    long count = strtol(text, &end, 10);
    if (end == text || *end || count < 0 || count > INT32_MAX)
        give_up(text, "expected a whole number");
    return (int)count;
}

static float rate_in(const char *text) {
    char *end;
    float rate = strtof(text, &end);
    if (end == text || *end || rate < 0 || rate > 1)
        give_up(text, "expected a learning rate from 0 to 1");
    return rate;
}

static void play(Random *random, int games, int nodes, const char *weights) {
    static Network network;
    weights_read(&network, weights);
    TrainingPlayer *player = player_create(&network, (uint64_t)nodes);
    for (int i = 0; i < games; i++) {
        TrainingGame game;
        player_open(player, random, &game);
        player_finish((TrainingPlayer *[]){player, player}, STRAYS, random, &game);
        training_game_write(&game, stdout);
    }
    player_destroy(player);
}

static void fit_files(Random *random, int epochs, float rate, const char *weights,
                      char *const *paths) {
    static Network start;
    static Network network;
    if (weights)
        weights_read(&start, weights);
    const TrainingGame **games = NULL;
    size_t count = 0;
    for (; *paths; paths++) {
        FILE *file = open_to_read(*paths);
        for (TrainingGame game = {0}; training_game_read(&game, file); count++) {
            if ((count & (count + 1)) == 0) // so it doubles each time that it is full
                games = realloc(games, (2 * count + 1) * sizeof(TrainingGame *));
            if (!games)
                give_up("memory", "there is too little for the games");
            games[count] = memcpy(allocate(sizeof game), &game, sizeof game);
        }
        fclose(file);
    }
    fit(games, count, epochs, rate, weights ? &start : NULL, random, &network);
    weights_write(&network, stdout);
    while (count > 0)
        free((void *)games[--count]);
    free(games);
}

static void match(Random *random, int pairs, int nodes, char *const weights[2]) {
    static Network networks[2];
    TrainingPlayer *players[2];
    for (int i = 0; i < 2; i++) {
        weights_read(&networks[i], weights[i]);
        players[i] = player_create(&networks[i], (uint64_t)nodes);
    }
    int wins[2] = {0};
    for (int pair = 0; pair < pairs; pair++) {
        TrainingGame opening;
        player_open(players[0], random, &opening);
        for (int first = 0; first < 2; first++) {
            TrainingGame game = opening;
            player_finish((TrainingPlayer *[]){players[first], players[!first]}, 0, random, &game);
            if (abs(game.last_score) >= SURE_WIN)
                wins[(first + game.length + (game.last_score < 0)) % 2]++;
        }
    }
    printf("%d %d %d\n", wins[0], wins[1], 2 * pairs - wins[0] - wins[1]);
    player_destroy(players[0]);
    player_destroy(players[1]);
}

int main(int argc, char **argv) {
    const char *step = argc >= 4 ? argv[1] : "";
    Random random = {*step ? scramble((uint64_t)count_in(argv[2])) : 0};
    if (strcmp(step, "play") == 0 && argc == 6) {
        play(&random, count_in(argv[3]), count_in(argv[4]), argv[5]);
    } else if (strcmp(step, "fit") == 0 && argc >= 5) {
        fit_files(&random, count_in(argv[3]), rate_in(argv[4]), NULL, argv + 5);
    } else if (strcmp(step, "refit") == 0 && argc >= 7) {
        fit_files(&random, count_in(argv[3]), rate_in(argv[4]), argv[5], argv + 6);
    } else if (strcmp(step, "match") == 0 && argc == 7) {
        match(&random, count_in(argv[3]), count_in(argv[4]), argv + 5);
    } else {
        fputs(USAGE, stderr);
        return 2;
    }
    if (fflush(stdout) != 0 || ferror(stdout))
        give_up("output", "it could not be written");
    return 0;
}
