/* Reducing a file: how it is cut, and how its parts become questions. */
#include "reduce/file.h"

#include "reduce/bytes.h"
#include "reduce/diff.h"
#include "reduce/list.h"
#include "reduce/text/passes.h"
#include "reduce/utf16.h"

#include <glib.h>

enum {
    LARGEST_FILE = 1 << 30,
    LONGEST_CHARACTER = 4,
    BYTES_PER_CONTROL = 50 /* a file with more control characters is no text */
};

const char *const inq_reduce_by_names[] = {[INQ_REDUCE_AUTO] = "auto",
                                           [INQ_REDUCE_TEXT] = "text",
                                           [INQ_REDUCE_BYTES] = "bytes",
                                           [INQ_REDUCE_HUNKS] = "hunks",
                                           NULL};

typedef struct {
    inq_text original;
    inq_reduce_by by;
    inq_ask ask;
    inq_diff diff;
    inq_text decoded; /* if it is in UTF-16 */
    inq_text contents, base64;
} reduced_file;

static void file_clear(reduced_file *f)
{
    inq_diff_clear(&f->diff);
    INQ_FREE(f->original.at, f->decoded.at, f->contents.at, f->base64.at);
}

static bool is_utf8(const char *bytes, size_t size)
{
    return g_utf8_validate_len(bytes, size, NULL);
}

/* In UTF-8, or in a code page. */
static bool is_text(const char *bytes, size_t size)
{
    size_t controls = 0;
    for (const char *at = bytes; at < bytes + size; at++) {
        if (*at == '\0')
            return false;
        controls += g_ascii_iscntrl(*at) && !g_ascii_isspace(*at);
    }
    return controls <= size / BYTES_PER_CONTROL || is_utf8(bytes, size);
}

inq_ask inq_file_ask(const char *bytes, size_t size, inq_reduce_by by)
{
    return by != INQ_REDUCE_BYTES && is_utf8(bytes, size) ? INQ_ASK_FAILS : INQ_ASK_FAILS_BASE64;
}

static inq_status encode(const char *bytes, size_t size, inq_text *text)
{
    int state = 0, saved = 0;
    INQ_TRY(INQ_RESERVE(*text, (size / 3 + 3) * 4));
    text->size = g_base64_encode_step((const guchar *)bytes, size, FALSE, text->at, &state, &saved);
    text->size += g_base64_encode_close(FALSE, text->at + text->size, &state, &saved);
    text->at[text->size] = '\0';
    return INQ_OK;
}

static inq_status check_size(size_t size)
{
    if (size > LARGEST_FILE)
        return INQ_FAIL(INQ_TOO_LARGE, "a file to reduce may have at most 1 GiB");
    return size ? INQ_OK : INQ_FAIL(INQ_BAD_INPUT, "the input is empty already");
}

inq_status inq_reduce_file_question(const char *bytes, size_t size, inq_reduce_by by,
                                    inq_question *question, char **text)
{
    *text = NULL;
    INQ_TRY(check_size(size));
    INQ_AUTO inq_text spelled = {0};
    *question = (inq_question){inq_file_ask(bytes, size, by)};
    if (question->ask == INQ_ASK_FAILS)
        inq_text_add_bytes(&spelled, bytes, size);
    else
        INQ_TRY(encode(bytes, size, &spelled));
    INQ_TRY(inq_text_finish(&spelled, text));
    question->text = *text;
    return INQ_OK;
}

/* Replaces the hunks of a diff, or a decoded text, by the file that they stand for. */
static inq_status find_contents(reduced_file *f, const inq_text **input)
{
    if (f->by != INQ_REDUCE_HUNKS && !f->decoded.size)
        return INQ_OK;
    inq_text_reset(&f->contents);
    if (f->decoded.size)
        INQ_TRY(inq_utf16_encode(&f->original, *input, &f->contents));
    else
        inq_diff_write(&f->diff, inq_list_indices(*input), inq_list_size(*input), &f->contents);
    *input = &f->contents;
    return f->contents.status;
}

static inq_status spell_file(void *self, const inq_text *input, inq_question *question)
{
    reduced_file *f = self;
    INQ_TRY(find_contents(f, &input));
    if (f->ask == INQ_ASK_FAILS_BASE64) {
        INQ_TRY(encode(inq_text_string(input), input->size, &f->base64));
        input = &f->base64;
    }
    *question = (inq_question){f->ask, .text = inq_text_string(input)};
    return INQ_OK;
}

static inq_status describe_file(void *self, const inq_text *input, inq_reduction *result)
{
    reduced_file *f = self;
    if (f->by == INQ_REDUCE_HUNKS) {
        result->hunks = inq_list_size(input);
        result->original_hunks = f->diff.hunks.size;
    }
    INQ_TRY(find_contents(f, &input));
    result->bytes = input->at;
    result->size = input->size;
    result->original_size = f->original.size;
    result->by = f->by;
    return INQ_OK;
}

static inq_status reduce_file(void *self, inq_candidates *candidates)
{
    const reduced_file *f = self;
    if (f->by == INQ_REDUCE_HUNKS)
        return inq_list_reduce(candidates, f->diff.files.at);
    INQ_TRY(f->by == INQ_REDUCE_TEXT ? inq_text_reduce(candidates) : inq_bytes_reduce(candidates));

    /* A black box that has come to fail on everything leaves one character. */
    if (candidates->best.size > LONGEST_CHARACTER)
        return INQ_OK;
    return inq_candidates_check_passes(candidates, &(inq_text){0}, 1);
}

static inq_status choose_method(reduced_file *f)
{
    if (f->by == INQ_REDUCE_HUNKS)
        return inq_diff_read(&f->original, &f->diff);
    if (f->by != INQ_REDUCE_BYTES)
        INQ_TRY(inq_utf16_decode(&f->original, &f->decoded));
    if (f->decoded.size)
        f->by = INQ_REDUCE_TEXT;
    if (f->by != INQ_REDUCE_AUTO)
        return INQ_OK;
    const inq_status status = inq_diff_read(&f->original, &f->diff);
    if (status == INQ_OK && inq_diff_is_whole_file(&f->diff))
        f->by = INQ_REDUCE_HUNKS;
    else
        f->by = is_text(f->original.at, f->original.size) ? INQ_REDUCE_TEXT : INQ_REDUCE_BYTES;
    return status == INQ_BAD_INPUT ? INQ_OK : status;
}

inq_status inq_reduce_file(inq_oracle *oracle, const char *bytes, size_t size,
                           const inq_reduce_options *options, const inq_plan *plan,
                           inq_reduction **reduction)
{
    *reduction = NULL;
    INQ_TRY(check_size(size));
    const inq_reduce_options settings = options ? *options : (inq_reduce_options){0};
    INQ_AUTO_CLEAR(file_clear) reduced_file f = {.by = settings.by};
    f.ask = inq_file_ask(bytes, size, f.by);
    inq_text_add_bytes(&f.original, bytes, size);
    INQ_TRY(f.original.status);
    INQ_TRY(choose_method(&f));

    INQ_AUTO inq_text hunks = {0};
    for (uint32_t hunk = 0; f.by == INQ_REDUCE_HUNKS && hunk < f.diff.hunks.size; hunk++)
        inq_text_add_bytes(&hunks, (const char *)&hunk, sizeof hunk);
    INQ_TRY(hunks.status);
    const inq_reducer reducer = {spell_file, describe_file, reduce_file, &f,
                                 f.by != INQ_REDUCE_HUNKS};
    const inq_text *input = hunks.size ? &hunks : f.decoded.size ? &f.decoded : &f.original;
    return inq_candidates_run(oracle, plan, &reducer, &settings, input, reduction);
}
