// Sketches the yard and everything in it.
#pragma once

#include "remote/yard_map.h"
#include "stream/frame.h"
#include "watch/canvas.h"

// The view circles the garden bed.
typedef struct Camera {
    float yaw, pitch; // Radians. With both 0 it looks north, level.
    float zoom;
} Camera;

void scene_draw(Canvas *canvas, const YardMap *map, const Frame *frame, Camera camera);

Ink scene_corner_ink(const FrameCorner *corner);
Ink scene_garden_ink(float health);
