#include "sim/rig.h"

const char *const hardware_names[HARDWARE_COUNT] = {"carabiner", "shackle", "rated-shackle"};
const float hardware_ratings[HARDWARE_COUNT] = {1200, 3200, 6500};
const int hardware_prices[HARDWARE_COUNT] = {5, 15, 30};

const char *const cloth_names[CLOTH_COUNT] = {"membrane", "knitted"};
const float cloth_porosities[CLOTH_COUNT] = {0, 0.3f};

int rig_cost(const Rig *rig) {
    int cost = rig->spares * RIG_SPARE_PRICE;
    for (int i = 0; i < rig->corner_count; i++) {
        cost += hardware_prices[rig->corners[i].hardware];
    }
    return cost;
}
