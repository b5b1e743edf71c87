// hardyards storm check, and the way to the other storm commands.
#include "base/memory.h"
#include "command.h"
#include "content/document.h"
#include "content/storm_file.h"
#include "content/yard_file.h"
#include "options.h"
#include "os/file.h"

#include <stdio.h>
#include <string.h>

static bool check_storm(const cJSON *json, Error *error) {
    Storm storm;
    if (!storm_from_json(json, &storm, error)) {
        return false;
    }
    StormPeak peak = storm_peak(&storm);
    printf("ok: storm \"%s\", %g s, difficulty %d, up to %.1f m/s at %.0f s\n", storm.label.name,
           storm.seconds, storm.difficulty, peak.speed, peak.time);
    return true;
}

static bool check_yard(const cJSON *json, Error *error) {
    Yard yard;
    if (!yard_from_json(json, &yard, error)) {
        return false;
    }
    printf("ok: yard \"%s\", %g by %g m, %d anchors, default rig $%d\n", yard.label.name,
           yard.fence.size.x, yard.fence.size.z, yard.anchor_count, rig_cost(&yard.default_rig));
    return true;
}

static int check_command(int argc, char **argv) {
    const char *path = NULL;
    const Usage usage = {
        .command = "hardyards storm check",
        .about = "Checks a storm or yard file as the server would. - is standard input.",
        .operand_name = "FILE",
        .operand = &path,
    };
    int status = STATUS_OK;
    if (!options_parse(&usage, argc, argv, &status)) {
        return status;
    }
    Error error = {0};
    cJSON *json = document_read(path, &error);
    bool is_yard = strcmp(document_format(json), FORMAT_YARD) == 0;
    bool valid = json && ((is_yard ? check_yard : check_storm)(json, &error) ||
                          error_prefix(&error, file_display_name(path)));
    cJSON_Delete(json);
    return valid ? STATUS_OK : command_fail(&error);
}

int storm_command(int argc, char **argv) {
    static const Command commands[] = {
        {"check", check_command, "Check a storm or yard file"},
    };
    const CommandGroup group = {"hardyards storm", "Works with storm and yard files.", commands,
                                COUNT_OF(commands)};
    return command_dispatch(&group, argc, argv);
}
