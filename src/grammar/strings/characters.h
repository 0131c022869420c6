/* Sets of characters, as they stand in a grammar's labels and in regular expressions. */
#pragma once

#include "base/text.h"

#include <glib.h>

enum {
    INQ_CODE_POINTS = 0x110000
};

/* The code points at which membership changes, ascending: {'0', '9' + 1} is the digits. */
typedef inq_indices inq_charset;

bool inq_charset_has(const inq_charset *set, gunichar character);

/* Adds `first` up to but without `end`, which lie above all members. */
INQ_MUST_CHECK inq_status inq_charset_extend(inq_charset *set, gunichar first, gunichar end);

/* The one member, or INQ_NONE. */
static inline gunichar inq_charset_single(const inq_charset *set)
{
    return set->size == 2 && set->at[1] == set->at[0] + 1 ? set->at[0] : INQ_NONE;
}

/* Reads one character, or a class such as [a-z_] or [^"\x00-\x1f]. Replaces what `set` held. */
INQ_MUST_CHECK inq_status inq_charset_read(const char *label, inq_charset *set);

/* Writes a class that PCRE, Python, Lark and inq_charset_read() all take alike. */
void inq_charset_write(const inq_charset *set, inq_text *text);

/* Puts a backslash before a character of `special`, and spells out a control character. */
void inq_character_write(gunichar character, const char *special, inq_text *text);

static inline void inq_text_add_unichar(inq_text *text, gunichar character)
{
    char bytes[6];
    inq_text_add_bytes(text, bytes, (size_t)g_unichar_to_utf8(character, bytes));
}

/* Disjoint classes of characters. All zeros has none. */
typedef INQ_ARRAY(inq_charset) inq_charsets;

void inq_charsets_clear(inq_charsets *classes);

/* Splits and adds classes, so that `set` is a union of some. */
INQ_MUST_CHECK inq_status inq_charsets_refine(inq_charsets *classes, const inq_charset *set);

/* The union of some classes. Replaces what `set` held. */
INQ_MUST_CHECK inq_status inq_charsets_unite(const inq_charsets *classes, const uint32_t *chosen,
                                             size_t size, inq_charset *set);
