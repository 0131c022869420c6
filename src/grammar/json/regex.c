#include "grammar/json/regex.h"

static void write_run(const inq_json_run *run, inq_text *text)
{
    const gunichar single = inq_charset_single(&run->characters);
    const double least = run->count.least, most = run->count.most;
    const bool is_double = single != INQ_NONE && least == 2 && most == 2;
    for (int i = 0; single != INQ_NONE && i <= is_double; i++)
        inq_character_write(single, "\\^$.|?*+()[]{}", text);
    if (single == INQ_NONE)
        inq_charset_write(&run->characters, text);
    if (isinf(most) && least <= 1)
        inq_text_add(text, least == 0 ? "*" : "+");
    else if (isinf(most))
        inq_text_format(text, "{%.0f,}", least);
    else if (least == 0 && most == 1)
        inq_text_add(text, "?");
    else if (least < most)
        inq_text_format(text, "{%.0f,%.0f}", least, most);
    else if (least != 1 && !is_double)
        inq_text_format(text, "{%.0f}", least);
}

static bool is_any_text(const inq_json_run *run)
{
    return run->count.least == 0 && isinf(run->count.most) && run->characters.size == 2 &&
           run->characters.at[0] <= 1 && run->characters.at[1] == INQ_CODE_POINTS;
}

json_t *inq_json_regex_of(const inq_json_shape *shape)
{
    INQ_AUTO inq_text text = {0};
    const bool opens = is_any_text(shape->runs.at), closes = is_any_text(&INQ_LAST(shape->runs));
    inq_text_add(&text, opens ? "" : "^");
    for (size_t i = opens; i + closes < shape->runs.size; i++) {
        inq_json_run run = shape->runs.at[i];
        if (closes && i + 2 == shape->runs.size) /* any text takes the further ones */
            run.count.most = run.count.least;
        write_run(&run, &text);
    }
    inq_text_add(&text, closes ? "" : "$");
    return text.status == INQ_OK ? json_string(inq_text_string(&text)) : NULL;
}
