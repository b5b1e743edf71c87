#include "balance/report.h"
#include "base/memory.h"
#include "command.h"
#include "content/catalog.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum {
    RANDOM_RIGS = 64
};

typedef struct Request {
    const char *storms_folder;
    const char *storm;
    const char *yard;
    int seeds;
    bool every_rig;
} Request;

static bool is_wanted(const char *wanted, const Label *label) {
    return !wanted || strcmp(wanted, label->name) == 0;
}

static void print(Buffer *text) {
    fputs(buffer_text(text), stdout);
    fflush(stdout);
    buffer_free(text);
}

static void sweep_yard(const Request *request, const Catalog *catalog, const Yard *yard,
                       Table *table, Sweep *sweep) {
    Layouts layouts = layouts_covering_bed(yard);
    int storms = 0;
    for (int i = 0; catalog_storm_at(catalog, i); i++) {
        const Storm *storm = catalog_storm_at(catalog, i);
        if (!is_wanted(request->storm, &storm->label)) {
            continue;
        }
        int index = sweep->yard_count * sweep->storm_count + storms++;
        sweep->matchups = memory_resize(sweep->matchups, index + 1, sizeof *sweep->matchups);
        Matchup *matchup = &sweep->matchups[index];
        *matchup = (Matchup){.storm = storm, .yard = yard};
        sweep_matchup(table, &layouts, request->seeds, matchup);
        Buffer rows = {0};
        for (int entry = 0; entry < matchup->count && (entry == 0 || request->every_rig); entry++) {
            report_entry(matchup, &matchup->entries[entry], &rows);
        }
        print(&rows);
        if (i == 0 && !request->storm) {
            sweep->least_forgiveness =
                maths_min(sweep->least_forgiveness,
                          sweep_forgiveness(table, &layouts, storm, yard, RANDOM_RIGS));
        }
        if (strcmp(storm->label.name, "southerly-buster") == 0 && !request->storm) {
            Showing best = sweep_carabiners(table, matchup, request->seeds);
            sweep->carabiners = best.garden > sweep->carabiners.garden ? best : sweep->carabiners;
        }
    }
    sweep->storm_count = storms;
    sweep->yard_count++;
    free(layouts.items);
}

static bool run_sweep(const Request *request, const Catalog *catalog, Table *table, Error *error) {
    if ((request->storm && !catalog_storm(catalog, request->storm, error)) ||
        (request->yard && !catalog_yard(catalog, request->yard, error))) {
        return false;
    }
    Sweep sweep = {.least_forgiveness = 1};
    Buffer text = {0};
    report_heading(&text);
    print(&text);
    for (int i = 0; catalog_yard_at(catalog, i); i++) {
        if (is_wanted(request->yard, &catalog_yard_at(catalog, i)->label)) {
            sweep_yard(request, catalog, catalog_yard_at(catalog, i), table, &sweep);
        }
    }
    buffer_printf(&text,
                  "\n%ld matches. Hardware is C, S or R, for carabiner, shackle or rated shackle, "
                  "plus spares bought.\n\n",
                  table->games_played);
    // The claims compare storms, so one storm cannot bear them out.
    int failed = request->storm ? 0 : report_claims(&sweep, &text);
    print(&text);
    free(sweep.matchups);
    return failed == 0 || error_set(error, "unbalanced", "%d of the claims do not hold", failed);
}

int balance_command(int argc, char **argv) {
    Request request = {.seeds = 2};
    Table table = {.threads = (int)uv_available_parallelism()};
    const Option options[] = {
        {"storm", "NAME", "Only this storm", .text = &request.storm},
        {"yard", "NAME", "Only this yard", .text = &request.yard},
        {"storms", "DIR", "A folder of your own storms and yards", .text = &request.storms_folder},
        {"seeds", "N", "Seeds for each rig", .integer = &request.seeds, .min = 1, .max = 100},
        {"all", NULL, "List every rig tried, not only the best", .flag = &request.every_rig},
        {"threads", "N", "Threads to play on", .integer = &table.threads, .min = 1, .max = 256},
    };
    const Usage usage = {
        .command = "hardyards balance",
        .about =
            "Has bots play many rigs through each storm and yard, and checks the game's balance.",
        .options = options,
        .option_count = COUNT_OF(options)};
    int status = STATUS_OK;
    if (!options_parse(&usage, argc, argv, &status)) {
        return status;
    }
    Error error;
    table.kernel = command_kernel(&error);
    Catalog *catalog = table.kernel
                           ? catalog_load_shipped(request.storms_folder, command_warn, NULL, &error)
                           : NULL;
    if (!catalog) {
        return command_fail(&error);
    }
    bool balanced = run_sweep(&request, catalog, &table, &error);
    catalog_destroy(catalog);
    return balanced ? STATUS_OK : command_fail(&error);
}
