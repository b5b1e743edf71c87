#include "remote/output.h"

#include "base/text.h"
#include "command/command.h"

#include <stdio.h>

bool output_line(const Buffer *text, Error *error) {
    puts(buffer_text(text));
    return command_flush(error);
}

bool output_json(const cJSON *json, Error *error) {
    Buffer text = {0};
    json_finish(cJSON_Duplicate(json, true), &text);
    text_make_printable((char *)text.data);
    bool written = output_line(&text, error);
    buffer_free(&text);
    return written;
}
