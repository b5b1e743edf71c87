// Lays out the whole view: the picture, with meters above it and loads and captions below.
#pragma once

#include "watch/scene.h"
#include "watch/story.h"

typedef struct Screen {
    int columns, rows;
    bool coloured;
    Camera camera;
    Canvas canvas;
} Screen;

// Appends a line for each row. `frame` is NULL until there is one. The only control codes in the
// lines are those that select inks.
void screen_print(Screen *screen, const Story *story, const Frame *frame, Buffer *out);
