// What store.h promises of any back end.
#include "base/text.h"
#include "fixture.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>

TestSuite(contract, .init = fixture_set_up, .fini = fixture_tear_down);

Test(contract, keeps_every_fact) {
    const MatchFacts facts = {
        .id = "0123456789abcdef0123456789abcdef",
        .created_s = 5000000000,
        .rules = 7,
        .storm = "it's; DROP TABLE matches",
        .yard = "007",
        .day = "2026-01-31",
        .is_private = true,
        .finished = true,
        .finished_s = 5000000300,
        .ranked = true,
        .crew_size = 3,
        .with_bots = true,
        .crew = "[\"Zoë\",\"嵐\"]",
        .score = -12,
        .stars = 2,
        .garden = 0.1 + 0.2,
    };
    play(facts, 2);
    reopen_store();

    StoredMatch match;
    Error error = {0};
    cr_assert(store_read(store, facts.id, false, &match, &error));
    const MatchFacts *read = &match.facts;
    cr_assert_str_eq(read->id, facts.id);
    cr_assert_str_eq(read->storm, facts.storm);
    cr_assert_str_eq(read->yard, facts.yard);
    cr_assert_str_eq(read->day, facts.day);
    cr_assert_str_eq(read->crew, facts.crew);
    cr_assert(read->created_s == facts.created_s && read->finished_s == facts.finished_s);
    cr_assert(read->rules == 7 && read->ticks == 30 && read->crew_size == 3);
    cr_assert(read->score == -12 && read->stars == 2 && read->garden == facts.garden);
    cr_assert(read->is_private && read->finished && read->ranked && read->with_bots);
    cr_assert(!read->bots_only && !read->listed);
    cr_assert(match.has_recording && match.records.size == 0 && match.result.size > 0);
    stored_match_free(&match);
}

Test(contract, saves_without_being_asked) {
    play(live_facts("a"), 3);
    WAIT_UNTIL(saved_count == 3);
    assert_stored("a", 3, false);
    StoreHealth health = store_health(store);
    cr_assert(!health.failing && health.lag_ms == 0 && health.size_bytes > 0);
}

Test(contract, takes_empty_and_large_updates) {
    StoreUpdate update = {.facts = live_facts("a")};
    store_submit(store, &update);
    update.sequence = 1;
    memset(buffer_extend(&update.records, 5 << 20), 'r', 5 << 20);
    store_submit(store, &update);
    cr_assert_null(update.records.data);
    flush_store();

    StoredMatch match;
    Error error = {0};
    cr_assert(store_read(store, "a", true, &match, &error));
    cr_assert(match.next_sequence == 2 && match.state.size == 0);
    cr_assert_eq(strspn(buffer_text(&match.records), "r"), 5 << 20);
    stored_match_free(&match);
}

Test(contract, refuses_updates_out_of_sequence) {
    play(live_facts("a"), 2);
    submit(live_facts("a"), 1);
    submit(finished_facts("a"), 3);
    submit(live_facts("headless"), 1);
    play(finished_facts("over"), 1);
    submit(live_facts("over"), 1);

    Error error = {0};
    cr_assert_not(store_flush(store, &error));
    cr_assert_str_eq(error.code, "updates_lost");
    cr_assert(saved_count == 3 && lost_count == 4);
    cr_assert_eq(store_health(store).updates_lost, 4);
    cr_assert_not(store_health(store).failing);
    assert_stored("a", 2, false);
    assert_stored("over", 1, true);
    cr_assert_not(is_stored("headless"));
    flush_store();
}

static void discard(const char *id) {
    StoreUpdate update = make_update(live_facts(id), 9);
    update.discard = true;
    store_submit(store, &update);
}

Test(contract, discards_only_unfinished_matches) {
    play(live_facts("a"), 3);
    play(finished_facts("kept"), 3);
    discard("a");
    discard("unknown");
    discard("kept");
    reopen_store();
    cr_assert(saved_count == 8 && lost_count == 1);
    cr_assert_not(is_stored("a"));
    assert_stored("kept", 3, true);
}

static void finish_match(const StoredMatch *match, void *visits) {
    assert_intact(match);
    submit(finished_facts(match->facts.id), match->next_sequence);
    flush_store();
    assert_stored(match->facts.id, match->next_sequence + 1, true);
    ++*(int *)visits;
}

Test(contract, resumes_live_matches_from_within_the_visit) {
    play(live_facts("a"), 4);
    play(finished_facts("b"), 2);
    play(live_facts("c"), 1);
    reopen_store();
    for (int pass = 0, visits = 0; pass < 2; pass++) {
        Error error = {0};
        cr_assert(store_each_live(store, finish_match, &visits, &error));
        cr_assert_eq(visits, 2);
    }
}

static MatchFacts entry(const char *id, int score, int64_t finished_s) {
    MatchFacts facts = finished_facts(id);
    facts.listed = facts.ranked = true;
    facts.score = score;
    facts.finished_s = finished_s;
    return facts;
}

// The ids on a board, run together.
static const char *board(BoardQuery query) {
    static MatchFacts entries[STORE_MAX_ENTRIES];
    static Buffer ids;
    int count = -1;
    Error error = {0};
    cr_assert(store_leaderboard(store, &query, entries, &count, &error));
    buffer_truncate(&ids, 0);
    for (int i = 0; i < count; i++) {
        buffer_printf(&ids, "%s", entries[i].id);
    }
    return buffer_text(&ids);
}

Test(contract, ranks_and_filters_leaderboards) {
    MatchFacts all[9];
    for (int i = 0; i < 9; i++) {
        all[i] = entry((char[]){(char)('a' + i), 0}, i == 0 ? 1 : i, 100 - i);
    }
    text_copy(all[2].storm, STORE_NAME_BYTES, "gale");
    text_copy(all[3].yard, STORE_NAME_BYTES, "roof");
    all[4].crew_size = 4;
    text_copy(all[5].day, STORE_DAY_BYTES, "2026-01-31");
    all[6].rules = 2;
    all[7].listed = false;
    all[8].finished = false;
    for (int i = 0; i < 9; i++) {
        play(all[i], 1);
    }
    flush_store();
    cr_assert_str_eq(board((BoardQuery){"", "", "", 0, 1, 10}), "edcba");
    cr_assert_str_eq(board((BoardQuery){"", "", "", 0, 1, 2}), "ed");
    cr_assert_str_eq(board((BoardQuery){"", "", "", 0, 1, -1}), "");
    cr_assert_str_eq(board((BoardQuery){"gale", "", "", 0, 1, 10}), "c");
    cr_assert_str_eq(board((BoardQuery){"", "roof", "", 0, 1, 10}), "d");
    cr_assert_str_eq(board((BoardQuery){"squall", "terrace", "", 2, 1, 10}), "ba");
    cr_assert_str_eq(board((BoardQuery){"", "", "2026-01-31", 0, 1, 10}), "f");
    cr_assert_str_eq(board((BoardQuery){.rules = 2, .limit = 10}), "g");
}

Test(contract, bounds_a_leaderboard) {
    for (int i = 0; i < STORE_MAX_ENTRIES + 5; i++) {
        char id[16];
        snprintf(id, sizeof id, "%03d", i);
        play(entry(id, i, 1), 1);
    }
    flush_store();
    cr_assert_eq(strlen(board((BoardQuery){.rules = 1, .limit = 1000})), 3 * STORE_MAX_ENTRIES);
}

Test(contract, unlists_a_match_and_keeps_it) {
    play(entry("a", 2, 1), 2);
    play(entry("b", 1, 1), 2);
    flush_store();
    Error error = {0};
    cr_assert(store_unlist(store, "a", &error));
    cr_assert_not(store_unlist(store, "a", &error));
    cr_assert_str_eq(error.code, "not_found");
    cr_assert_not(store_unlist(store, "unknown", &error));
    reopen_store();
    cr_assert_str_eq(board((BoardQuery){.rules = 1, .limit = 10}), "b");
    assert_stored("a", 2, true);
}

Test(contract, keeps_named_values) {
    Buffer value = {0};
    Error error = {0};
    cr_assert(store_set_value(store, "secret", "old", 3, &error));
    cr_assert(store_set_value(store, "secret", "a\0b", 3, &error));
    reopen_store();
    cr_assert(store_get_value(store, "secret", &value, &error));
    cr_assert(value.size == 3 && memcmp(value.data, "a\0b", 3) == 0);
    cr_assert(store_get_value(store, "unset", &value, &error));
    cr_assert_eq(value.size, 0);
    buffer_free(&value);
}

static void *play_in_bursts(void *id) {
    for (int sequence = 0; sequence < 60; sequence++) {
        submit(sequence == 59 ? finished_facts(id) : live_facts(id), sequence);
        if (sequence % 5 == 0) {
            store_flush(store, &(Error){0});
        }
    }
    return NULL;
}

static void check_match(const StoredMatch *match, void *context) {
    (void)context;
    assert_intact(match);
}

Test(contract, shows_readers_whole_updates_while_threads_write) {
    char ids[4][2] = {"a", "b", "c", "d"};
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) {
        pthread_create(&threads[i], NULL, play_in_bursts, ids[i]);
    }
    Error error = {0};
    WAIT_UNTIL(!store_each_live(store, check_match, NULL, &error) || saved_count == 240);
    cr_assert_null(error.code, "%s", error.message);
    for (int i = 0; i < 4; i++) {
        pthread_join(threads[i], NULL);
        assert_stored(ids[i], 60, true);
    }
}

static void count_saved(bool saved, const char *id, void *count) {
    (void)id;
    atomic_fetch_add((atomic_int *)count, saved);
}

static _Noreturn void play_until_killed(const char *id, atomic_int *saved) {
    store = subject_open(&(Error){0});
    for (int sequence = 0; store && sequence < 5000; sequence++) {
        StoreUpdate update = make_update(live_facts(id), sequence);
        update.done = count_saved;
        update.context = saved;
        store_submit(store, &update);
        if (sequence % 3 == 0) {
            store_flush(store, &(Error){0});
        }
    }
    _exit(1);
}

Test(contract, keeps_what_it_called_saved_when_killed) {
    atomic_int *saved =
        mmap(NULL, sizeof *saved, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    for (int round = 0; round < 8; round++) {
        const char id[] = {(char)('a' + round), 0};
        close_store();
        *saved = 0;
        pid_t child = fork();
        cr_assert_geq(child, 0);
        if (child == 0) {
            play_until_killed(id, saved);
        }
        WAIT_UNTIL(*saved > round * 7);
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);

        reopen_store();
        StoredMatch match;
        Error error = {0};
        cr_assert(store_read(store, id, true, &match, &error), "%s", error.message);
        cr_assert_geq(match.next_sequence, *saved);
        assert_intact(&match);
        stored_match_free(&match);
    }
}
