// Unpacks one stream of frames. It is safe on any bytes.
#pragma once

#include "base/error.h"
#include "stream/frame.h"

#include <stddef.h>

typedef struct FrameDecoder FrameDecoder;

FrameDecoder *frame_decoder_create(void);
void frame_decoder_destroy(FrameDecoder *decoder);

// After a refusal ("bad_frame"), `frame` is of no use and the decoder needs a keyframe.
bool frame_decode(FrameDecoder *decoder, const uint8_t *packed, size_t size, Frame *frame,
                  Error *error);

bool frame_is_keyframe(const uint8_t *packed, size_t size);
