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

static void add_unit(const inq_text *original, gunichar unit, inq_text *file)
{
    char bytes[2];
    bytes[!is_big_endian(original)] = (char)(unit >> 8);
    bytes[is_big_endian(original)] = (char)unit;
    inq_text_add_bytes(file, bytes, sizeof bytes);
}

void inq_utf16_encode(const inq_text *original, const inq_text *utf8, inq_text *file)
{
    if (utf8->size)
        add_unit(original, BYTE_ORDER_MARK, file);
    for (size_t at = 0; at < utf8->size; at += (size_t)g_utf8_skip[(uint8_t)utf8->at[at]]) {
        const gunichar code = g_utf8_get_char(utf8->at + at), rest = code - FIRST_PAIR;
        if (code >= FIRST_PAIR)
            add_unit(original, HIGH_SURROGATE + rest / SURROGATES, file);
        add_unit(original, code >= FIRST_PAIR ? LOW_SURROGATE + rest % SURROGATES : code, file);
    }
}
