// A yard as its file describes it: the ground, what stands on it, and where a sail can be tied.
#pragma once

#include "sim/label.h"
#include "sim/rig.h"
#include "sim/vector.h"

#include <stdbool.h>

enum {
    YARD_MAX_ANCHORS = 24,
    YARD_MAX_BUILDINGS = 6,
    YARD_MAX_TREES = 6,
    YARD_MAX_MOUNDS = 6,
    YARD_MAX_EXTENT = 40, // Metres from the origin.
};

#define YARD_TRUNK_RADIUS 0.35f
#define YARD_POST_RADIUS 0.1f
// Anchors this close on the ground are eyes on one post, wall or tree.
#define YARD_SAME_SITE_DISTANCE 0.5f

typedef enum BuildingKind {
    BUILDING_HOUSE,
    BUILDING_SHED,
    BUILDING_GARAGE,
    BUILDING_TANK,
    BUILDING_KIND_COUNT
} BuildingKind;

extern const char *const building_kind_names[BUILDING_KIND_COUNT];

typedef struct Building {
    BuildingKind kind;
    Rect footprint;
    float height; // Of the walls.
} Building;

typedef struct Tree {
    Vec2 at;
    float height;
    float crown; // Its radius.
} Tree;

typedef struct Mound {
    Vec2 center;
    float radius;
    float height; // Negative for a hollow.
} Mound;

typedef enum AnchorKind {
    ANCHOR_POST,
    ANCHOR_WALL,
    ANCHOR_TREE,
    ANCHOR_KIND_COUNT
} AnchorKind;

extern const char *const anchor_kind_names[ANCHOR_KIND_COUNT];

typedef struct Anchor {
    char name[LABEL_NAME_BYTES];
    char title[LABEL_TITLE_BYTES];
    AnchorKind kind;
    Vec3 at;
    int tree; // The tree that it sways with, or -1.
} Anchor;

typedef struct Yard {
    Label label;
    Rect fence;
    Rect bed;
    Vec2 spawn_at;
    Vec2 spares_at;
    Vec2 broom_at;
    Building buildings[YARD_MAX_BUILDINGS];
    int building_count;
    Tree trees[YARD_MAX_TREES];
    int tree_count;
    Mound mounds[YARD_MAX_MOUNDS];
    int mound_count;
    Anchor anchors[YARD_MAX_ANCHORS];
    int anchor_count;
    Rig default_rig;
} Yard;

float yard_ground(const Yard *yard, Vec2 at);

// No ground in the yard is higher than this.
float yard_highest_ground(const Yard *yard);

bool yard_same_site(const Yard *yard, int anchor, int other);

// The nearest place to `at` where a disc is clear of `solid`.
Vec2 rect_push_out(Rect solid, Vec2 at, float radius);

// The nearest place to `at` where a disc is inside `bounds`.
Vec2 rect_keep_in(Rect bounds, Vec2 at, float radius);

bool rect_contains(Rect rect, Vec2 at, float margin);
