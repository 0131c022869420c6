#include "reduce/utf16.h"

#include <glib.h>

enum {
    BYTE_ORDER_MARK = 0xfeff,
    HIGH_SURROGATE = 0xd800,
    LOW_SURROGATE = 0xdc00,
    SURROGATES = 0x400, /* of either kind */
    FIRST_PAIR = 0x10000
};

static bool is_big_endian(const inq_text *file)
{
    return file->at[0] == '\xfe';
}

static gunichar unit_at(const inq_text *file, size_t at)
{
    const uint8_t *bytes = (const uint8_t *)file->at + at;
    return (gunichar)bytes[!is_big_endian(file)] << 8 | bytes[is_big_endian(file)];
}

inq_status inq_utf16_decode(const inq_text *file, inq_text *utf8)
{
    if (file->size % 2 || unit_at(file, 0) != BYTE_ORDER_MARK)
        return INQ_OK;
    for (size_t at = 2; at < file->size; at += 2) {
        gunichar code = unit_at(file, at);
        const gunichar low =
            at + 2 < file->size ? unit_at(file, at + 2) - LOW_SURROGATE : SURROGATES;
        if (code - HIGH_SURROGATE < SURROGATES && low < SURROGATES) {
            code = FIRST_PAIR + (code - HIGH_SURROGATE) * SURROGATES + low;
            at += 2;
        }
        if (code == 0 || !g_unichar_validate(code)) {
            inq_text_reset(utf8);
            break;
        }
        char bytes[6];
        inq_text_add_bytes(utf8, bytes, (size_t)g_unichar_to_utf8(code, bytes));
    }
    return utf8->status;
}

static char *put_unit(char *out, gunichar unit, bool big_endian)
{
    out[!big_endian] = (char)(unit >> 8);
    out[big_endian] = (char)unit;
    return out + 2;
}

inq_status inq_utf16_encode(const inq_text *original, const inq_text *utf8, inq_text *file)
{
    /* A byte becomes at most one unit. The mark and a closing zero come on top. */
    INQ_TRY(INQ_RESERVE(*file, 2 * utf8->size + 3));
    const bool big_endian = is_big_endian(original);
    char *out = utf8->size ? put_unit(file->at, BYTE_ORDER_MARK, big_endian) : file->at;
    for (const char *at = inq_text_string(utf8), *end = at + utf8->size; at < end;) {
        gunichar code = (uint8_t)*at;
        if (code < 0x80) {
            at++;
        } else {
            code = g_utf8_get_char(at);
            at = g_utf8_next_char(at);
        }
        if (code >= FIRST_PAIR) {
            out = put_unit(out, HIGH_SURROGATE + (code - FIRST_PAIR) / SURROGATES, big_endian);
            code = LOW_SURROGATE + (code - FIRST_PAIR) % SURROGATES;
        }
        out = put_unit(out, code, big_endian);
    }
    *out = '\0';
    file->size = (size_t)(out - file->at);
    return INQ_OK;
}
