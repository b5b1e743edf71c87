#include "content/import/date_order.h"

#include "base/text.h"

// How well each order of day, month and year fits the record's dates.
typedef struct DateSurvey {
    const Layout *layout;
    int readable[DATE_ORDER_COUNT];
    bool differ[DATE_ORDER_COUNT][DATE_ORDER_COUNT];
    char example[LAYOUT_TIME_BYTES];
    int example_line;
} DateSurvey;

static bool survey_row(const Row *row, void *context) {
    DateSurvey *survey = context;
    if (row->line <= survey->layout->last_header_line) {
        return true;
    }
    char text[LAYOUT_TIME_BYTES];
    layout_time_text(survey->layout, row, text);
    Timestamp times[DATE_ORDER_COUNT];
    bool readable[DATE_ORDER_COUNT];
    for (int order = 0; order < DATE_ORDER_COUNT; order++) {
        readable[order] = timestamp_parse(text, order, &times[order]);
        survey->readable[order] += readable[order];
        for (int other = 0; readable[order] && other < order; other++) {
            if (!readable[other] || times[other].seconds == times[order].seconds) {
                continue;
            }
            survey->differ[other][order] = true;
            if (!survey->example_line) {
                survey->example_line = row->line;
                text_copy(survey->example, sizeof survey->example, text);
            }
        }
    }
    return true;
}

bool date_order_detect(const Layout *layout, DateOrder *found, Error *error) {
    DateSurvey survey = {.layout = layout};
    if (!table_scan(&layout->table, survey_row, &survey, error)) {
        return false;
    }
    int best = 0;
    for (int order = 1; order < DATE_ORDER_COUNT; order++) {
        best = survey.readable[order] > survey.readable[best] ? order : best;
    }
    for (int other = best + 1; other < DATE_ORDER_COUNT; other++) {
        if (survey.readable[other] == survey.readable[best] && survey.differ[best][other]) {
            return error_set(error, "ambiguous_date",
                             "line %d: the date \"%s\" is ambiguous, and no row shows which number "
                             "is the day; add --date-order %s or --date-order %s",
                             survey.example_line, survey.example, date_order_names[best],
                             date_order_names[other]);
        }
    }
    *found = best;
    return true;
}
