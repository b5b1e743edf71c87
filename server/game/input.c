#include "game/input.h"

#include "base/text.h"

const char *const input_kind_names[INPUT_KIND_COUNT] = {
    "move",   "hop",     "ping",     "call",  "ready",   "start",    "bots",
    "remove", "pick",    "hardware", "cloth", "tension", "spares",   "default_rig",
    "hold",   "release", "leave",    "join",  "away",    "interrupt"};

const char *const action_names[ACTION_COUNT] = {"none",    "take_spare", "take_broom", "repair",
                                                "tighten", "ease",       "sweep"};

const char *const call_names[CALL_COUNT] = {"help", "spare", "water", "mine", "look_out", "thanks"};

void archive_name(Archive *archive, char name[NAME_MAX_BYTES + 1]) {
    archive_text(archive, name, NAME_MAX_BYTES + 1);
    text_make_printable(name);
}

void input_archive(Input *input, Archive *archive) {
    input->kind = archive_int(archive, input->kind, 0, INPUT_KIND_COUNT - 1);
    input->seat = archive_int(archive, input->seat, 0, MATCH_SEATS - 1);
    input->number = archive_int(archive, input->number, -1, MOVE_MAX_ID);
    input->choice = archive_int(archive, input->choice, -1, UINT8_MAX);
    input->flag = archive_bool(archive, input->flag);
    input->amount = archive_float(archive, input->amount);
    archive_vec2(archive, &input->vector);
    archive_name(archive, input->name);
}
