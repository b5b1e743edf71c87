#include "chart.h"

#include <math.h>
#include <stdio.h>

float chart_round_step(float span, int parts) {
    float least = span / (float)parts;
    float decade = powf(10, floorf(log10f(least)));
    float ratio = least / decade;
    return decade * (ratio <= 1 ? 1.0f : ratio <= 2 ? 2.0f : ratio <= 5 ? 5.0f : 10.0f);
}

int panel_series_count(const Panel *panel) {
    int count = 0;
    while (count < PANEL_MAX_SERIES && panel->series[count].values) {
        count++;
    }
    return count;
}

int panel_mark_count(const Panel *panel) {
    int count = 0;
    while (count < PANEL_MAX_MARKS && panel->marks[count].label) {
        count++;
    }
    return count;
}

float panel_top(const Panel *panel) {
    if (panel->compass || panel->top > 0) {
        return panel->compass ? 360 : panel->top;
    }
    float highest = 1;
    for (int s = 0; s < panel_series_count(panel); s++) {
        for (int i = 0; i < panel->series[s].count; i++) {
            highest = fmaxf(highest, panel->series[s].values[i]);
        }
    }
    // Each quarter of the axis is a round number.
    float step = chart_round_step(highest, 40);
    return 4 * step * ceilf(highest * 1.02f / (4 * step));
}

void panel_axis_label(const Panel *panel, float value, char label[16]) {
    if (panel->compass) {
        snprintf(label, 16, "%c", "NESW"[lroundf(value / 90) % 4]);
    } else {
        snprintf(label, 16, "%g", value);
    }
}

bool panel_joins(const Panel *panel, float from, float to) {
    return !panel->compass || fabsf(to - from) < 180;
}
