#include "remote/output.h"

#include "base/text.h"

#include <stdio.h>

bool output_line(const Buffer *text) {
    return puts(buffer_text(text)) >= 0 && fflush(stdout) == 0;
}

bool output_json(const cJSON *json) {
    Buffer text = {0};
    json_finish(cJSON_Duplicate(json, true), &text);
    text_make_printable((char *)text.data);
    bool written = output_line(&text);
    buffer_free(&text);
    return written;
}
