#include "store/nats/board.h"

#include "base/memory.h"

#include <limits.h>
#include <pthread.h>
#include <string.h>

enum {
    ENTRIES_PER_WARMING = 32
};

struct Board {
    const Vault *vault;
    pthread_mutex_t lock;
    uint64_t position; // Of the last entry read.
    MatchFacts **ranking;
    int count;
    int capacity;
};

Board *board_create(const Vault *vault) {
    Board *board = memory_alloc(1, sizeof *board);
    board->vault = vault;
    pthread_mutex_init(&board->lock, NULL);
    return board;
}

void board_destroy(Board *board) {
    for (int i = 0; i < board->count; i++) {
        free(board->ranking[i]);
    }
    pthread_mutex_destroy(&board->lock);
    free(board->ranking);
    free(board);
}

static int compare_ranks(const MatchFacts *a, const MatchFacts *b) {
    if (a->score != b->score) {
        return a->score > b->score ? -1 : 1;
    }
    if (a->finished_s != b->finished_s) {
        return a->finished_s < b->finished_s ? -1 : 1;
    }
    return strcmp(a->id, b->id);
}

static void take_in(Board *board, const MatchFacts *facts) {
    int low = 0;
    for (int high = board->count; low < high;) {
        int middle = (low + high) / 2;
        if (compare_ranks(board->ranking[middle], facts) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == board->count || compare_ranks(board->ranking[low], facts) != 0) {
        board->ranking =
            memory_grow(board->ranking, board->count, &board->capacity, sizeof(MatchFacts *));
        MatchFacts **slot = &board->ranking[low];
        memmove(slot + 1, slot, (size_t)(board->count++ - low) * sizeof(MatchFacts *));
        *slot = memory_alloc(1, sizeof **slot);
    }
    *board->ranking[low] = *facts;
}

// True if it read `most`. At the end of the entries, the Error is "not_found".
static bool read_on(Board *board, int most, Error *error) {
    bool read = true;
    for (int i = 0; i < most && read; i++) {
        Entry entry;
        read = vault_next(board->vault, SHELF_BOARD, &entry, &board->position, error);
        if (read) {
            take_in(board, &entry.facts);
        }
        entry_free(&entry);
    }
    return read;
}

bool board_warm(Board *board) {
    if (pthread_mutex_trylock(&board->lock) != 0) {
        return false;
    }
    Error error;
    bool more = read_on(board, ENTRIES_PER_WARMING, &error);
    pthread_mutex_unlock(&board->lock);
    return more;
}

static bool answers(const MatchFacts *facts, const BoardQuery *query) {
    return facts->listed && facts->rules == query->rules && strcmp(facts->day, query->day) == 0 &&
           (!*query->storm || strcmp(facts->storm, query->storm) == 0) &&
           (!*query->yard || strcmp(facts->yard, query->yard) == 0) &&
           (query->crew_size == 0 || facts->crew_size == query->crew_size);
}

bool board_query(Board *board, const BoardQuery *query, MatchFacts *entries, int *count,
                 Error *error) {
    pthread_mutex_lock(&board->lock);
    Error ending = {0};
    read_on(board, INT_MAX, &ending);
    bool is_current = error_is(&ending, "not_found");
    for (int i = 0; is_current && i < board->count && *count < query->limit; i++) {
        if (answers(board->ranking[i], query)) {
            entries[(*count)++] = *board->ranking[i];
        }
    }
    pthread_mutex_unlock(&board->lock);
    *error = is_current ? *error : ending;
    return is_current;
}
