// A match: a pure function of its setup and its ordered inputs.
//
// matches_step runs a tick, and match_apply takes inputs between ticks. After either, the caller
// reads `events` and clears them.
#pragma once

#include "game/event.h"
#include "sim/maths.h"
#include "sim/stepper.h"

// Raise this with any change that alters how a match plays out or how it is checkpointed.
enum {
    RULES_VERSION = 1
};

enum {
    MATCH_MAX_EVENTS = 64,
    MATCH_MAX_FAILURES = 16,
    MATCH_MAX_PREP_SECONDS = 600,
    MATCH_MAX_HEAT_SECONDS = 60,
    MATCH_MAX_LOBBY_SECONDS = 900,
    MATCH_DEFAULT_PREP_SECONDS = 120,
    MATCH_DEFAULT_HEAT_SECONDS = 15,
    CHART_STEP_TICKS = 30,
    CHART_MAX_POINTS =
        (MATCH_MAX_HEAT_SECONDS + STORM_MAX_SECONDS) * TICKS_PER_SECOND / CHART_STEP_TICKS + 1,
};

#define GARDEN_FULL_HEALTH 100.0f
#define WALK_SPEED 3.2f
#define RUN_SPEED 5.4f

typedef enum Phase {
    PHASE_LOBBY,
    PHASE_PREP,
    PHASE_WEATHER,
    PHASE_RESULTS,
    PHASE_COUNT
} Phase;
typedef enum Item {
    ITEM_NONE,
    ITEM_SPARE,
    ITEM_BROOM,
    ITEM_COUNT
} Item;
typedef enum Pose {
    POSE_STAND,
    POSE_WALK,
    POSE_RUN,
    POSE_HOP,
    POSE_WORK,
    POSE_DOWN
} Pose;

extern const char *const phase_names[PHASE_COUNT];

typedef struct MatchSetup {
    Storm storm;
    Yard yard;
    uint64_t seed;
    int prep_seconds;
    int heat_seconds;
    int bots;
    bool autostart;
} MatchSetup;

// An action, and the corner that it is about or -1.
typedef struct Task {
    Action action;
    int corner;
} Task;

typedef struct Hold {
    Task task;
    int ticks;
    Vec3 grabbed_at; // Where a flying corner was caught.
    float swept;     // Not yet reported.
} Hold;

typedef struct Deeds {
    int repairs;
    int trims;
    int knockdowns;
    float swept;
    float distance;
} Deeds;

typedef struct Player {
    bool seated;
    bool bot;
    bool ready;
    bool away;
    int join_order;
    char name[NAME_MAX_BYTES + 1];

    Vec2 intent;
    bool running;
    int move_id;
    Vec2 position;
    Vec2 velocity;
    Vec2 facing;
    int hop_ticks;  // Into a hop; 0 on the ground.
    int down_ticks; // Until back up, and then until they can be floored again.
    int signal_wait_ticks;

    Item carrying;
    Hold hold;
    Task errand; // What a bot has set out to do.
    Deeds deeds;
} Player;

// The hardware at a corner.
typedef struct Fitting {
    Hardware hardware;
    float wear; // The share of its rating that it has lost.
    float last_load;
    float calm_load;
    float creep; // How readily its turnbuckle unwinds, about 1.
} Fitting;

typedef struct Chart {
    int count;
    uint16_t loads[CHART_MAX_POINTS][SAIL_CORNERS]; // The most in each step.
    uint16_t ratings[CHART_MAX_POINTS][SAIL_CORNERS];
} Chart;

typedef struct Match {
    MatchSetup setup;
    World world;
    int tick;      // Those completed.
    uint64_t hash; // Of every tick and input so far.

    Phase phase;
    int phase_started;
    int phase_ends;
    int weather_started;
    bool interrupted;

    Player players[MATCH_SEATS];
    int joins;
    int bots_wanted;
    bool crew_changed;

    Rig rig; // In ring order once it has four corners.
    bool rig_changed;
    Fitting fittings[SAIL_CORNERS];
    int spares; // In stock.
    int free_spares;
    int last_hit_tick;

    float sun_damage;
    float rain_damage;
    float sail_damage; // From cloth lying or flogging on the plants.
    Failure failures[MATCH_MAX_FAILURES];
    int failure_count;
    Chart chart;

    Event events[MATCH_MAX_EVENTS];
    int event_count;
} Match;

// Matches are played on this model: `fine`, at the default grid.
SailModel *match_model_create(void);

Match *match_create(const MatchSetup *setup, const SailModel *model);
void match_destroy(Match *match);

// A refused input changes nothing.
bool match_apply(Match *match, const Input *input, Error *error);

// NULL while no sail is up.
static inline Sail *match_sail(const Match *match) {
    return match->world.sail_up ? match->world.sail : NULL;
}

// One whole tick of each match that is not over, with their sails sharing the kernel's lanes.
void matches_step(Match *const *matches, int count, Stepper *stepper);

static inline void match_emit(Match *match, Event event) {
    if (match->event_count < MATCH_MAX_EVENTS) {
        match->events[match->event_count++] = event;
    }
}
