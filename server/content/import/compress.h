// Squeezes hours of weather into the length of a match.
#pragma once

#include "content/import/stretch.h"

// Fills in the weather of a storm whose `seconds` are set. Speeds stay as they were recorded.
void compress_stretch(Stretch stretch, Storm *storm);
