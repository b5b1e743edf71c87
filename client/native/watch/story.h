// What the messages have said of a match so far, with its latest events put into words.
#pragma once

#include "remote/yard_map.h"
#include "stream/frame.h"
#include "watch/canvas.h"

enum {
    STORY_CAPTIONS = 6,
    STORY_CAPTION_BYTES = 400,
    STORY_NAME_BYTES = 96
};

typedef struct Caption {
    char text[STORY_CAPTION_BYTES];
    Ink ink;
} Caption;

// Its text is as the server sent it, and not yet safe to print.
typedef struct Story {
    YardMap map;
    char storm[STORY_NAME_BYTES];
    char names[FRAME_MAX_PLAYERS][STORY_NAME_BYTES];
    bool exhibition, over;
    int viewers;
    int ends_tick;                    // Of this phase, or 0.
    Caption captions[STORY_CAPTIONS]; // The newest is last.
    Caption result[2];                // The score and the verdict, once it is over.
} Story;

void story_read(Story *story, const cJSON *message);
void story_tell(Story *story, Ink ink, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Such as "SSW".
const char *story_compass(double bearing);
