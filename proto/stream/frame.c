#include "stream/frame.h"

#include <stddef.h>

const char *const FRAME_PHASE_NAMES[] = {"lobby", "prep", "weather", "results"};
const char *const FRAME_HARDWARE_NAMES[] = {"carabiner", "shackle", "rated-shackle"};
const char *const FRAME_POSE_NAMES[] = {"stand", "walk", "run", "hop", "work", "down"};
const char *const FRAME_ITEM_NAMES[] = {"none", "spare", "broom"};
const char *const FRAME_ACTION_NAMES[] = {"none",    "take_spare", "take_broom", "repair",
                                          "tighten", "ease",       "sweep"};
const char *const FRAME_DEBRIS_NAMES[] = {"crate", "bin", "tub", "branch", "toy", "ball", "pogo"};

int frame_corner_node(const Frame *frame, int corner) {
    int grid = frame->grid;
    const int nodes[FRAME_CORNERS] = {0, grid - 1, grid * grid - 1, grid * grid - grid};
    return nodes[corner];
}

const FramePlayer *frame_player(const Frame *frame, int seat) {
    for (int i = 0; i < frame->player_count; i++) {
        if (frame->players[i].seat == seat) {
            return &frame->players[i];
        }
    }
    return NULL;
}
