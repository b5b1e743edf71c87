#include "base/memory.h"
#include "content/import/import.h"
#include "content/storm_file.h"
#include "sim/random.h"
#include "sim/weather.h"

#include <criterion/criterion.h>
#include <string.h>

Test(timestamp, reads_many_spellings_of_one_moment) {
    const int64_t moment = 1597426260; // 2020-08-14 17:31 UTC
    const char *spellings[] = {"2020-08-14 17:31",
                               "2020-08-14T17:31:00.000Z",
                               "2020-08-15T03:31+10:00",
                               "2020-08-14 13:31:00 -0400",
                               "2020/8/14 5:31 PM",
                               "14/08/2020 17:31",
                               "14.08.20 17.31",
                               "14-Aug-2020 17:31",
                               "Friday, August 14th, 2020 5:31 p.m.",
                               "Fri Aug 14 17:31:00 UTC 2020",
                               "17:31 14/8/2020",
                               "202008141731",
                               "20200814T173100Z",
                               "1597426260",
                               "1597426260000",
                               "44057.72986111",
                               "44057,72986111"};
    for (int i = 0; i < COUNT_OF(spellings); i++) {
        Timestamp time = {0};
        cr_expect(timestamp_parse(spellings[i], DATE_ORDER_DMY, &time), "%s", spellings[i]);
        cr_expect_eq(time.seconds, moment, "%s", spellings[i]);
    }
}

Test(timestamp, knows_midnight_from_noon) {
    Timestamp time;
    cr_assert(timestamp_parse("1/2/1970 12:05 AM", DATE_ORDER_MDY, &time));
    cr_assert_eq(time.seconds, SECONDS_PER_DAY + 300);
    cr_assert(timestamp_parse("1/1/1970 12:00 PM", DATE_ORDER_MDY, &time));
    cr_assert_eq(time.seconds, SECONDS_PER_DAY / 2);
}

Test(timestamp, refuses_what_is_not_a_moment) {
    const char *texts[] = {
        "",        "17:31", "2021-02-29", "2020-13-01", "2020-08-14 25:00", "2020-08-14 17:61",
        "2020-08", "Total", "12.5"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        Timestamp time;
        cr_expect_not(timestamp_parse(texts[i], DATE_ORDER_DMY, &time), "%s", texts[i]);
    }
}

Test(units, come_from_headings_only_when_named) {
    const char *cases[][2] = {
        {"Wind (KM/H)", "km/h"},     {"wind_speed_ms", "m/s"}, {"windspeedmph", "mph"},
        {"Gust [kt]", "knots"},      {"gusts (mp/h)", "mph"},  {"Speed in m/s, avg", "m/s"},
        {"Wind (Beaufort)", "none"}, {"Wind (cm/s)", "none"},  {"Wind in storms", "none"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Unit *unit = unit_in_heading(QUANTITY_SPEED, cases[i][0]);
        cr_expect_str_eq(unit ? unit->name : "none", cases[i][1], "%s", cases[i][0]);
    }
}

// Uneven rows with gaps in them, and one gust of 30 m/s on any row.
static Buffer random_record(Random *random) {
    Buffer text = {0};
    buffer_printf(&text, "time,speed (m/s),gust (m/s),direction\n");
    int rows = 2 + random_below(random, 300);
    int peak_row = random_below(random, 3) ? random_below(random, rows) : rows % 2 * (rows - 1);
    int time = 1600000000;
    for (int row = 0; row < rows; row++) {
        time += 1 + random_below(random, 90);
        float speed = random_between(random, 0, 22);
        float gust = row == peak_row ? 30 : speed + random_between(random, 0, 7.9f);
        bool has_gust = row == peak_row || random_below(random, 4);
        buffer_printf(&text, "%d,%.1f,%.2f,%d\n", time, speed, has_gust ? gust : NAN,
                      random_below(random, 361));
    }
    return text;
}

Test(import, every_seed_reaches_the_recorded_peak_and_none_passes_it) {
    Random random = {3};
    for (int round = 0; round < 150; round++) {
        Buffer text = random_record(&random);
        ImportOptions options = {.seconds = IMPORT_MIN_SECONDS + random_below(&random, 281)};
        Error error = {0};
        Storm storm;
        cJSON *json = import_storm(text.data, text.size, &options, &error);
        cr_assert(json && storm_from_json(json, &storm, &error), "%s", error.message);
        cr_assert_float_eq(storm_peak(&storm).speed, 30, 0.011, "round %d", round);
        for (uint64_t seed = 0; seed < 10; seed++) {
            Weather weather;
            weather_init(&weather, &storm, seed);
            float fastest = 0;
            for (int i = 0; i < weather.gust_count; i++) {
                fastest = fmaxf(fastest, weather_gust_speed(&weather, &weather.gusts[i]));
            }
            cr_assert_float_eq(fastest, 29.88, 0.14, "round %d: %g", round, fastest);
        }
        cJSON_Delete(json);
        buffer_free(&text);
    }
}

Test(record, turns_each_kind_of_rain_into_a_rate) {
    const char *cases[][4] = {{"Rain (mm)", "0", "3", "1"},
                              {"Daily Rain (mm)", "7", "10", "1"},
                              {"Rain Rate (mm/h)", "0", "6", "2"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Buffer text = {0};
        buffer_printf(&text,
                      "Time,Wind (m/s),%s\n2020-01-01 23:00,5,%s\n2020-01-01 23:30,5,%s\n"
                      "2020-01-02 00:00,5,%s\n",
                      cases[i][0], cases[i][1], cases[i][2], cases[i][3]);
        Record record;
        Error error;
        cr_assert(record_parse(text.data, text.size, &(ImportOptions){0}, &record, &error));
        cr_expect_float_eq(record.rows[1].rain, 6, 1e-4, "%s", cases[i][0]);
        cr_expect_float_eq(record.rows[2].rain, 2, 1e-4, "%s", cases[i][0]);
        record_free(&record);
        buffer_free(&text);
    }
}
