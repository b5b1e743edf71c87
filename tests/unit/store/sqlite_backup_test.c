#include "fixture.h"
#include "os/file.h"
#include "sqlite_subject.h"

#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>

TestSuite(sqlite_backup, .init = fixture_set_up, .fini = fixture_tear_down);

static atomic_bool stop_playing;

static void *keep_playing(void *unused) {
    for (int sequence = 0; !stop_playing && sequence < 5000; sequence++) {
        submit(live_facts("busy"), sequence);
        store_flush(store, &(Error){0});
    }
    return unused;
}

Test(sqlite_backup, taken_while_serving_restores_whole) {
    play(finished_facts("done"), 300);
    pthread_t thread;
    pthread_create(&thread, NULL, keep_playing, NULL);
    WAIT_UNTIL(saved_count >= 310);
    Error error = {0};
    bool copied = sqlite_store_backup(FOLDER, "file:copy", &error);
    stop_playing = true;
    pthread_join(thread, NULL);
    cr_assert(copied, "%s", error.message);
    cr_assert_str_eq(list_folder("."), "data file:copy ");
    struct stat file;
    cr_assert(stat("file:copy", &file) == 0 && (file.st_mode & 0777) == 0600);

    close_store();
    cr_assert_eq(rename("file:copy", DATABASE), 0);
    reopen_store();
    assert_stored("done", 300, true);
    StoredMatch match;
    cr_assert(store_read(store, "busy", true, &match, &error));
    cr_assert_geq(match.next_sequence, 10);
    assert_intact(&match);
    submit(finished_facts("busy"), match.next_sequence);
    flush_store();
    assert_stored("busy", match.next_sequence + 1, true);
    stored_match_free(&match);
}

Test(sqlite_backup, never_overwrites) {
    Error error = {0};
    cr_assert(file_write("copy", "mine", 4, &error));
    cr_assert_not(sqlite_store_backup(FOLDER, "copy", &error));
    cr_assert_str_eq(error.code, "exists");
    Buffer bytes = {0};
    cr_assert(file_read("copy", 100, &bytes, &error));
    cr_assert_str_eq(buffer_text(&bytes), "mine");
    buffer_free(&bytes);
}

Test(sqlite_backup, leaves_nothing_behind_when_it_fails) {
    play(finished_facts("a"), 100);
    close_store();
    Error error = {0};
    cr_assert_not(sqlite_store_backup("missing", "copy", &error));
    cr_assert_not_null(strstr(error.message, "no store to back up"));
    cr_assert_not(sqlite_store_backup(FOLDER, "missing/copy", &error));
    cr_assert_str_eq(error.code, "unwritable");

    limit_file_size(100000);
    cr_assert_not(sqlite_store_backup(FOLDER, "copy", &error));
    cr_assert_not_null(strstr(error.message, "the backup failed"), "%s", error.message);
    subject_mend();

    run_sql("PRAGMA user_version = 1000");
    cr_assert_not(sqlite_store_backup(FOLDER, "copy", &error));
    cr_assert_str_eq(error.code, "too_new");
    cr_assert_str_eq(list_folder("."), "data ");
    cr_assert_str_eq(list_folder(FOLDER), "hardyards.db ");
}
