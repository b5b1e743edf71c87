// What a crew can choose: anchors, hardware, cloth and tension.
#pragma once

enum {
    SAIL_CORNERS = 4
};

#define TENSION_MIN 0.6f
#define TENSION_MAX 1.4f
#define TRIM_MIN 0.85f
#define TRIM_MAX 1.15f

typedef enum Hardware {
    HARDWARE_CARABINER,
    HARDWARE_SHACKLE,
    HARDWARE_RATED_SHACKLE,
    HARDWARE_COUNT
} Hardware;

extern const char *const hardware_names[HARDWARE_COUNT];
extern const float hardware_ratings[HARDWARE_COUNT];
extern const int hardware_prices[HARDWARE_COUNT];

typedef enum Cloth {
    CLOTH_MEMBRANE,
    CLOTH_KNITTED,
    CLOTH_COUNT
} Cloth;

extern const char *const cloth_names[CLOTH_COUNT];
extern const float cloth_porosities[CLOTH_COUNT];

typedef struct RigCorner {
    int anchor; // An index into the yard's anchors.
    Hardware hardware;
} RigCorner;

typedef struct Rig {
    RigCorner corners[SAIL_CORNERS];
    int corner_count;
    Cloth cloth;
    float tension;
    int spares;
} Rig;

enum {
    RIG_BUDGET = 80,
    RIG_SPARE_PRICE = 15,
    RIG_MAX_SPARES = 4
};

int rig_cost(const Rig *rig);
