// One moment of a match, in real units. docs/protocol.md says what each field means.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    FRAME_CORNERS = 4,
    FRAME_MAX_PLAYERS = 4,
    FRAME_MAX_DEBRIS = 16,
    FRAME_MAX_TREES = 6,
    FRAME_MIN_GRID = 2,
    FRAME_MAX_GRID = 32,
    FRAME_MAX_NODES = FRAME_MAX_GRID * FRAME_MAX_GRID,
    FRAME_AXES = 3,
    FRAME_MAX_VALUE = 1 << 24 // Of any field times its scale, either side of zero.
};

typedef enum FramePhase {
    FRAME_PHASE_LOBBY,
    FRAME_PHASE_PREP,
    FRAME_PHASE_WEATHER,
    FRAME_PHASE_RESULTS,
    FRAME_PHASE_COUNT
} FramePhase;

typedef enum FrameHardware {
    FRAME_HARDWARE_CARABINER,
    FRAME_HARDWARE_SHACKLE,
    FRAME_HARDWARE_RATED_SHACKLE,
    FRAME_HARDWARE_COUNT
} FrameHardware;

typedef enum FramePose {
    FRAME_POSE_STAND,
    FRAME_POSE_WALK,
    FRAME_POSE_RUN,
    FRAME_POSE_HOP,
    FRAME_POSE_WORK,
    FRAME_POSE_DOWN,
    FRAME_POSE_COUNT
} FramePose;

typedef enum FrameItem {
    FRAME_ITEM_NONE,
    FRAME_ITEM_SPARE,
    FRAME_ITEM_BROOM,
    FRAME_ITEM_COUNT
} FrameItem;

typedef enum FrameAction {
    FRAME_ACTION_NONE,
    FRAME_ACTION_TAKE_SPARE,
    FRAME_ACTION_TAKE_BROOM,
    FRAME_ACTION_REPAIR,
    FRAME_ACTION_TIGHTEN,
    FRAME_ACTION_EASE,
    FRAME_ACTION_SWEEP,
    FRAME_ACTION_COUNT
} FrameAction;

typedef enum FrameDebrisKind {
    FRAME_DEBRIS_CRATE,
    FRAME_DEBRIS_BIN,
    FRAME_DEBRIS_TUB,
    FRAME_DEBRIS_BRANCH,
    FRAME_DEBRIS_TOY,
    FRAME_DEBRIS_BALL,
    FRAME_DEBRIS_POGO,
    FRAME_DEBRIS_COUNT
} FrameDebrisKind;

extern const char *const FRAME_PHASE_NAMES[FRAME_PHASE_COUNT];
extern const char *const FRAME_HARDWARE_NAMES[FRAME_HARDWARE_COUNT];
extern const char *const FRAME_POSE_NAMES[FRAME_POSE_COUNT];
extern const char *const FRAME_ITEM_NAMES[FRAME_ITEM_COUNT];
extern const char *const FRAME_ACTION_NAMES[FRAME_ACTION_COUNT];
extern const char *const FRAME_DEBRIS_NAMES[FRAME_DEBRIS_COUNT];

typedef struct FrameCorner {
    float load, rating;
    bool broken;
    float strain, trim;
    int anchor;
    FrameHardware hardware;
} FrameCorner;

typedef struct FramePlayer {
    int seat;
    float x, y, z, facing;
    FramePose pose;
    float squeeze;
    FrameItem carrying;
    FrameAction action;
    float progress;
    FrameAction offer;
    int corner, ack;
} FramePlayer;

typedef struct FrameDebris {
    int id;
    FrameDebrisKind kind;
    float x, y, z, radius, spin, compression, squeeze;
} FrameDebris;

typedef struct FrameTree {
    float lean_x, lean_z;
} FrameTree;

// Nothing past a list's count, or past grid × grid nodes, is ever read. So one Frame can be filled
// for session after session without being cleared.
typedef struct Frame {
    int tick;
    FramePhase phase;
    float wind_x, wind_y, wind_z, wind_speed;
    float rain, heat;
    float sun_x, sun_y, sun_z;
    float slant_x, slant_z;
    float shade, cover, garden;
    int spares;
    float pond, pour;
    int pour_node;

    int corner_count, player_count, debris_count, tree_count;
    FrameCorner corners[FRAME_CORNERS];
    FramePlayer players[FRAME_MAX_PLAYERS];
    FrameDebris debris[FRAME_MAX_DEBRIS];
    FrameTree trees[FRAME_MAX_TREES];

    int grid;                                 // Nodes a side; 0 while no sail is up.
    float nodes[FRAME_AXES][FRAME_MAX_NODES]; // Every x, every y, every z; row by row.
    float water[FRAME_MAX_NODES];
} Frame;

// The node at a corner of the sail, which must be up.
int frame_corner_node(const Frame *frame, int corner);

// The player in `seat`, or NULL.
const FramePlayer *frame_player(const Frame *frame, int seat);
