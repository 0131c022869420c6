#include <inquest/base.h>

#include <glib.h>
#include <string.h>

inq_phrase inq_count(double count, const char *noun)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, count < 1e12 ? "%.0f" : "%.1e", count);
    for (gssize at = (gssize)text->len - 3; count < 1e12 && at > 0; at -= 3)
        g_string_insert_c(text, at, ',');

    const char *bar = strchr(noun, '|');
    if (*noun && count == 1)
        g_string_append_printf(text, " %.*s", (int)strcspn(noun, "|"), noun);
    else if (*noun)
        g_string_append_printf(text, " %s%s", bar ? bar + 1 : noun, bar ? "" : "s");
    inq_phrase phrase;
    g_strlcpy(phrase.text, text->str, sizeof phrase.text);
    return phrase;
}
