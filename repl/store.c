#include "store.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const char MARKER[] = "unfinished"; // holds the name of that game

typedef struct {
    char text[sizeof "games/" + sizeof(StoredName)];
} StateName;

static StateName state_name(StoredName name) {
    StateName whole;
    (void)snprintf(whole.text, sizeof whole.text, "games/%s", name.text);
    return whole;
}

Path store_path(StoredName name) {
    Path path;
    return file_in_state(state_name(name).text, &path) ? (Path){""} : path;
}

// In UTC, so that the names sort by time wherever the clock is set to.
static StoredName new_name(void) {
    struct timespec now;
    struct tm parts;
    clock_gettime(CLOCK_REALTIME, &now);
    StoredName name;
    size_t length =
        strftime(name.text, sizeof name.text, "%Y%m%d-%H%M%S", gmtime_r(&now.tv_sec, &parts));
    (void)snprintf(name.text + length, sizeof name.text - length, ".%06d-%d.ttt",
                   (int)(now.tv_nsec / 1000), (int)getpid());
    return name;
}

static bool take_name(Text text, StoredName *name) {
    (void)snprintf(name->text, sizeof name->text, "%.*s", (int)text.length, text.start);
    return text.length < sizeof name->text && fnmatch("[0-9]*.ttt", name->text, FNM_PATHNAME) == 0;
}

bool store_write(Store *store, const char *name, Text bytes) {
    Path path;
    const char *reason = file_in_state(name, &path);
    if (!reason) {
        file_create_folders(path);
        reason = file_replace(path.text, bytes);
    }
    if (reason && !store->has_failed)
        printf("Games cannot be stored (%s%s%s); 'save FILE' keeps one.\n",
               quote_path(path.text).text, path.text[0] ? ": " : "", reason);
    store->has_failed |= reason != NULL;
    return !reason;
}

bool store_find_unfinished(StoredName *name) {
    Path marker;
    Buffer content = {0};
    bool is_found = !file_in_state(MARKER, &marker) && !file_read(marker.text, &content) &&
                    take_name(buffer_text(&content), name) &&
                    access(store_path(*name).text, F_OK) == 0;
    buffer_release(&content);
    return is_found;
}

// The marker may have passed to another program's game.
static void unmark(const Store *store) {
    StoredName marked;
    Path marker;
    if (store_find_unfinished(&marked) && strcmp(marked.text, store->name.text) == 0 &&
        !file_in_state(MARKER, &marker))
        unlink(marker.text);
}

void store_keep(Store *store, Text bytes, bool is_unfinished) {
    if (!store->name.text[0])
        store->name = new_name();
    if (!store_write(store, state_name(store->name).text, bytes))
        return;
    StoredName marked;
    if (!is_unfinished)
        unmark(store);
    else if (!store_find_unfinished(&marked) || strcmp(marked.text, store->name.text) != 0)
        (void)store_write(store, MARKER, text_of(store->name.text));
}

void store_leave(Store *store) {
    store->name = (StoredName){""};
}

StoredName store_claim(StoredName name) {
    StoredName own = new_name();
    return rename(store_path(name).text, store_path(own).text) == 0 ? own : name;
}

static int newest_first(const void *a, const void *b) {
    return strcmp(((const StoredName *)b)->text, ((const StoredName *)a)->text);
}

StoredName *store_list(int *count) {
    Buffer names = {0};
    DIR *folder = opendir(store_path((StoredName){""}).text);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        StoredName name = {""};
        if (take_name(text_of(entry->d_name), &name))
            buffer_add(&names, (Text){name.text, sizeof name});
    }
    if (folder)
        closedir(folder);
    *count = (int)(names.length / sizeof(StoredName));
    if (*count > 0)
        qsort(names.bytes, (size_t)*count, sizeof(StoredName), newest_first);
    return (StoredName *)names.bytes;
}
