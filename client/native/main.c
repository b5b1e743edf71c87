#include "base/memory.h"
#include "bot/bot.h"
#include "command/command.h"
#include "load/load.h"
#include "watch/watch.h"

#include <signal.h>

static const Command commands[] = {
    {"watch", watch_command, "Watch a match in the terminal, or as lines of JSON"},
    {"bot", bot_command, "Play one match as a simple remote player"},
    {"load", load_command, "Measure a server under many players and spectators"},
};

int main(int argc, char **argv) {
    signal(SIGPIPE, SIG_IGN);
    const CommandGroup group = {
        .name = "hardyards-client",
        .about = "A thin client for Hard Yards. Each command takes the link that a browser does.",
        .commands = commands,
        .command_count = COUNT_OF(commands),
    };
    return command_dispatch(&group, argc, argv);
}
