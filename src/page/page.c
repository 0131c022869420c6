/* The page is page.html with the style sheet and scripts of this folder, joined by the build. The
 * report goes in as data, and the scripts never read any of it as markup. */
#include <inquest/page.h>

#include "base/text.h"

#include <string.h>

static const unsigned char page[] = {
#include "page.inc"
};

inq_status inq_page_write(const char *report, char **html)
{
    static const char marker[] = "REPORT";
    const char *start = (const char *)page, *gap = strstr(start, marker);
    inq_text text = {0};
    inq_text_add_bytes(&text, start, (size_t)(gap - start));
    /* In JSON a '<' can only be inside a string, where this escape keeps it from the parser. */
    for (const char *sign; (sign = strchr(report, '<')); report = sign + 1) {
        inq_text_add_bytes(&text, report, (size_t)(sign - report));
        inq_text_add(&text, "\\u003c");
    }
    inq_text_add(&text, report);
    inq_text_add(&text, gap + strlen(marker));
    return inq_text_finish(&text, html);
}
