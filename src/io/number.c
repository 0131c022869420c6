#include "io/number.h"

#include <glib.h>
#include <math.h>
#include <string.h>

bool inq_number_parse(const char *word, bool decimal_comma, double *number)
{
    char plain[128];
    if (g_strlcpy(plain, word, sizeof plain) >= sizeof plain)
        return false;
    char *comma = decimal_comma ? strchr(plain, ',') : NULL, *end;
    if (comma)
        *comma = '.';
    *number = g_ascii_strtod(plain, &end);
    return end != plain && *end == '\0' && isfinite(*number) && !strpbrk(plain, "xX");
}
