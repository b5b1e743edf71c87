// hardyards balance
#include "balance/report.h"
#include "base/memory.h"
#include "command.h"
#include "content/catalog.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

static void print_matchup(const Matchup *matchup, const void *context) {
    const Request *request = context;
    Buffer rows = {0};
    for (int entry = 0; entry < matchup->count && (entry == 0 || request->every_rig); entry++) {
        report_entry(matchup, &matchup->entries[entry], &rows);
    }
    print(&rows);
}

static bool run_sweep(const Request *request, const Catalog *catalog, Table *table, Error *error) {
    if ((request->storm && !catalog_storm(catalog, request->storm, error)) ||
        (request->yard && !catalog_yard(catalog, request->yard, error))) {
        return false;
    }
    const Storm *storms[CATALOG_MAX_STORMS];
    // The claims compare storms, so one storm cannot bear them out.
    SweepPlan plan = {.storms = storms,
                      .seeds = request->seeds,
                      .with_claims = !request->storm,
                      .visit = print_matchup,
                      .context = request};
    for (int i = 0; catalog_storm_at(catalog, i); i++) {
        if (is_wanted(request->storm, &catalog_storm_at(catalog, i)->label)) {
            storms[plan.storm_count++] = catalog_storm_at(catalog, i);
        }
    }
    Sweep sweep = {0};
    Buffer text = {0};
    report_heading(&text);
    print(&text);
    for (int i = 0; catalog_yard_at(catalog, i); i++) {
        if (is_wanted(request->yard, &catalog_yard_at(catalog, i)->label)) {
            sweep_add_yard(&sweep, &plan, catalog_yard_at(catalog, i), table);
        }
    }
    buffer_printf(&text,
                  "\n%ld matches. Hardware is C, S or R, for carabiner, shackle or rated shackle, "
                  "plus spares bought.\n\n",
                  table->games_played);
    int failed = plan.with_claims ? report_claims(&sweep, &text) : 0;
    print(&text);
    free(sweep.matchups);
    return failed == 0 || error_set(error, "unbalanced", "%d of the claims do not hold", failed);
}

int balance_command(int argc, char **argv) {
    Request request = {.seeds = 2};
    Table table = {0};
    const Option options[] = {
        {"storm", "NAME", "Only this storm", .text = &request.storm},
        {"yard", "NAME", "Only this yard", .text = &request.yard},
        {"storms", "DIR", "A folder of your own storms and yards", .text = &request.storms_folder},
        {"seeds", "N", "Seeds for each rig", .integer = &request.seeds, .min = 1, .max = 100},
        {"all", NULL, "List every rig tried, not only the best", .flag = &request.every_rig},
        {"threads", "N", "Threads to play on; by default one for each core",
         .integer = &table.threads, .min = 1, .max = COMMAND_MAX_THREADS},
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
    table.threads = command_thread_count(table.threads);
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
