// Everything from outside that can change a match: what players intend, and what the host decides.
#pragma once

#include "sim/vector.h"

enum {
    MATCH_SEATS = 4,
    NAME_MAX_BYTES = 48,
    MOVE_MAX_ID = (1 << 24) - 1
};

typedef enum InputKind {
    // From players. The fields that each uses are beside it.
    INPUT_MOVE, // vector, flag (run), number (id)
    INPUT_HOP,
    INPUT_PING,  // vector
    INPUT_CALL,  // choice
    INPUT_READY, // flag
    INPUT_START,
    INPUT_BOTS,     // number
    INPUT_REMOVE,   // number (seat)
    INPUT_PICK,     // number (anchor), flag (picked), choice (anchor to replace, or -1)
    INPUT_HARDWARE, // number (anchor), choice
    INPUT_CLOTH,    // choice
    INPUT_TENSION,  // amount
    INPUT_SPARES,   // number
    INPUT_DEFAULT_RIG,
    INPUT_HOLD, // choice (action), number (corner, or -1)
    INPUT_RELEASE,
    INPUT_LEAVE,
    // From the host.
    INPUT_JOIN, // name
    INPUT_AWAY, // flag
    INPUT_INTERRUPT,
    INPUT_KIND_COUNT
} InputKind;

enum {
    INPUT_PLAYER_KINDS = INPUT_JOIN
};

extern const char *const input_kind_names[INPUT_KIND_COUNT];

typedef enum Action {
    ACTION_NONE,
    ACTION_TAKE_SPARE,
    ACTION_TAKE_BROOM,
    ACTION_REPAIR,
    ACTION_TIGHTEN,
    ACTION_EASE,
    ACTION_SWEEP,
    ACTION_COUNT
} Action;

extern const char *const action_names[ACTION_COUNT];

typedef enum Call {
    CALL_HELP,
    CALL_SPARE,
    CALL_WATER,
    CALL_MINE,
    CALL_LOOK_OUT,
    CALL_THANKS,
    CALL_COUNT
} Call;

extern const char *const call_names[CALL_COUNT];

typedef struct Input {
    InputKind kind;
    int seat;
    int number;
    int choice;
    float amount;
    Vec2 vector;
    bool flag;
    char name[NAME_MAX_BYTES + 1];
} Input;

void input_archive(Input *input, Archive *archive);
void archive_name(Archive *archive, char name[NAME_MAX_BYTES + 1]);
