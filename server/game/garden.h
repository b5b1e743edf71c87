// What the crew is there to save.
#pragma once

#include "game/match.h"

float garden_health(const Match *match);
void garden_step(Match *match);
