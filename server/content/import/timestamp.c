#include "content/import/timestamp.h"

#include "base/memory.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#define DIGITS "0123456789"

const char *const date_order_names[DATE_ORDER_COUNT] = {"dmy", "mdy", "ymd"};

// The pieces of a date, before their order is known.
typedef struct Pieces {
    int numbers[3];
    int digits[3];
    int count;
    char separator; // After the first number.
    int named_month;
    bool has_clock;
    int hour, minute, second;
    char meridiem; // 'a', 'p' or 0.
    int offset_seconds;
} Pieces;

// Reads up to `most` digits, and moves past them.
static int take_digits(const char **text, int most) {
    int value = 0;
    for (; most > 0 && isdigit((unsigned char)**text); most--, (*text)++) {
        value = value * 10 + (**text - '0');
    }
    return value;
}

// Unix time in seconds or milliseconds, or a spreadsheet's count of days.
static bool parse_count(const char *text, Timestamp *out) {
    const int spreadsheet_days_to_1970 = 25569;
    size_t digits = strspn(text, DIGITS);
    const char *rest = text + digits;
    const char *fraction = rest + (*rest == '.' || *rest == ',');
    if (fraction[strspn(fraction, DIGITS)] != 0) {
        return false;
    }
    int64_t whole = strtoll(text, NULL, 10);
    // Ten digits that start with 19 or 20 are a date and an hour.
    if (digits == 13 || digits == 9 || (digits == 10 && whole < 1900000000)) {
        *out = (Timestamp){digits == 13 ? whole / 1000 : whole, true};
        return true;
    }
    if (digits != 5) {
        return false;
    }
    const char *end = fraction;
    double share = take_digits(&end, 9);
    share /= pow(10, (double)(end - fraction));
    *out = (Timestamp){(whole - spreadsheet_days_to_1970) * SECONDS_PER_DAY +
                           lround(share * SECONDS_PER_DAY),
                       *fraction != 0};
    return true;
}

// 17:31, 17:31:05.25, 17.31, 17h31, 1731 or 5.
static void take_clock(const char **text, Pieces *pieces) {
    int *parts[] = {&pieces->minute, &pieces->second};
    pieces->has_clock = true;
    pieces->hour = take_digits(text, strspn(*text, DIGITS) % 2 ? 1 : 2);
    for (int i = 0; i < COUNT_OF(parts); i++) {
        *text += **text && strchr(":.h", **text) && isdigit((unsigned char)(*text)[1]);
        *parts[i] = take_digits(text, 2);
    }
    if (**text == '.' || **text == ',') {
        *text += 1 + strspn(*text + 1, DIGITS);
    }
}

static void take_offset(const char **text, Pieces *pieces) {
    int sign = *(*text)++ == '-' ? -1 : 1;
    int hours = take_digits(text, 2);
    *text += **text == ':';
    pieces->offset_seconds = sign * (hours * SECONDS_PER_HOUR + take_digits(text, 2) * 60);
}

static bool date_is_complete(const Pieces *pieces) {
    return pieces->count + (pieces->named_month > 0) >= 3;
}

static bool take_number(const char **text, Pieces *pieces) {
    int digits = (int)strspn(*text, DIGITS);
    if (date_is_complete(pieces) || (*text)[digits] == ':') {
        bool is_first_clock = !pieces->has_clock;
        take_clock(text, pieces);
        return is_first_clock;
    }
    if (digits >= 8 && pieces->count == 0) {
        for (; pieces->count < 3; pieces->count++) {
            pieces->digits[pieces->count] = pieces->count == 0 ? 4 : 2;
            pieces->numbers[pieces->count] = take_digits(text, pieces->digits[pieces->count]);
        }
        return true;
    }
    pieces->digits[pieces->count] = digits;
    pieces->numbers[pieces->count++] = take_digits(text, 4);
    if (pieces->count == 1) {
        pieces->separator = **text;
    }
    return digits <= 4 && digits != 3;
}

// Words that say nothing of the time, such as a weekday or a zone's name, are passed over.
static void take_word(const char **text, Pieces *pieces) {
    static const char *const months[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
    const char *word = *text;
    while (isalpha((unsigned char)**text)) {
        (*text)++;
    }
    size_t size = (size_t)(*text - word);
    for (int i = 0; i < COUNT_OF(months); i++) {
        if (size >= 3 && strncasecmp(word, months[i], size) == 0) {
            pieces->named_month = i + 1;
        }
    }
    if (pieces->has_clock &&
        (strncasecmp(word, "am", size) == 0 || strncasecmp(word, "pm", size) == 0)) {
        pieces->meridiem = (char)tolower(*word);
    }
}

static bool split(const char *text, Pieces *pieces) {
    while (*text) {
        if (isdigit((unsigned char)*text)) {
            if (!take_number(&text, pieces)) {
                return false;
            }
        } else if (isalpha((unsigned char)*text)) {
            take_word(&text, pieces);
        } else if ((*text == '+' || *text == '-') && pieces->has_clock &&
                   isdigit((unsigned char)text[1])) {
            take_offset(&text, pieces);
        } else {
            text++;
        }
    }
    return pieces->count + (pieces->named_month > 0) == 3;
}

static bool arrange_date(const Pieces *pieces, DateOrder order, struct tm *date) {
    const int *numbers = pieces->numbers;
    bool year_first = pieces->digits[0] == 4;
    if (!pieces->named_month && !year_first) {
        // No one writes the month first with dots, or a short year first without hyphens.
        bool short_year_fits = pieces->separator == '-' && pieces->digits[2] <= 2;
        if ((order == DATE_ORDER_MDY && pieces->separator == '.') ||
            (order == DATE_ORDER_YMD && !short_year_fits)) {
            return false;
        }
        year_first = order == DATE_ORDER_YMD;
    }
    int year = numbers[year_first ? 0 : pieces->count - 1];
    const int *rest = numbers + year_first;
    int month = pieces->named_month;
    date->tm_mday = rest[0];
    if (!month) {
        bool month_first = year_first || order == DATE_ORDER_MDY;
        month = rest[month_first ? 0 : 1];
        date->tm_mday = rest[month_first ? 1 : 0];
    }
    date->tm_mon = month - 1;
    date->tm_year = year >= 100 ? year - 1900 : year < 70 ? year + 100 : year;
    return date->tm_year >= -200 && date->tm_year < 300;
}

bool timestamp_parse(const char *text, DateOrder order, Timestamp *out) {
    if (parse_count(text, out)) {
        return true;
    }
    Pieces pieces = {0};
    struct tm date = {0};
    if (!split(text, &pieces) || !arrange_date(&pieces, order, &date)) {
        return false;
    }
    int hour = pieces.hour;
    if (pieces.meridiem && hour <= 12) {
        hour = hour % 12 + (pieces.meridiem == 'p' ? 12 : 0);
    }
    int clock = hour * SECONDS_PER_HOUR + pieces.minute * 60 + pieces.second;
    // timegm turns 31 June into 1 July, which shows that there is no such date.
    struct tm real = date;
    *out = (Timestamp){timegm(&real) + clock - pieces.offset_seconds, pieces.has_clock};
    return real.tm_mon == date.tm_mon && real.tm_mday == date.tm_mday && pieces.minute < 60 &&
           pieces.second <= 60 && clock <= SECONDS_PER_DAY;
}

void timestamp_format(int64_t seconds, const char *format, char text[TIMESTAMP_TEXT_BYTES]) {
    time_t time = seconds;
    struct tm date;
    strftime(text, TIMESTAMP_TEXT_BYTES, format, gmtime_r(&time, &date));
}
