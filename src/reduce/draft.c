#include "reduce/draft.h"

#include <glib.h>
#include <string.h>

void inq_draft_clear(inq_draft *draft)
{
    INQ_FREE(draft->base.at, draft->splices.at, draft->edits.at);
}

inq_status inq_draft_add_splice(inq_draft *draft, size_t begin, size_t end, const char *replacement)
{
    inq_splice splice = {(uint32_t)begin, (uint32_t)end};
    if (*replacement)
        g_strlcpy(splice.replacement, replacement,
                  INQ_MIN(sizeof splice.replacement, end - begin + 1));
    return begin < end ? INQ_PUSH(draft->splices, splice) : INQ_OK;
}

inq_status inq_draft_end_edit(inq_draft *draft)
{
    return INQ_PUSH(draft->edits, (inq_edit){(uint32_t)draft->splices.size});
}

inq_status inq_draft_add_removal(inq_draft *draft, size_t begin, size_t end)
{
    INQ_TRY(inq_draft_add_splice(draft, begin, end, ""));
    return inq_draft_end_edit(draft);
}

bool inq_draft_is_stale(const inq_draft *draft, const char *mask, uint32_t edit)
{
    const inq_splice *first = inq_draft_splices(draft, edit);
    const inq_splice *end = inq_draft_splices(draft, edit + 1);
    return first == end || mask[first->begin] != INQ_MASK_KEPT ||
           (end[-1].replacement[0] && mask[end[-1].end - 1] != INQ_MASK_KEPT);
}

/* The end of the mask's run of this value. */
static size_t run_end(const char *mask, size_t at, size_t size, uint8_t value)
{
    for (uint64_t word; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, mask + at, sizeof word);
        if (word != UINT64_MAX / UINT8_MAX * value)
            break;
    }
    while (at < size && mask[at] == (char)value)
        at++;
    return at;
}

static bool is_blank(const inq_draft *draft, const char *mask, size_t at)
{
    return mask[at] == INQ_MASK_REMOVED || g_ascii_isspace(draft->base.at[at]);
}

static void remove_last_comma(const inq_draft *draft, char *mask, size_t gap)
{
    size_t before = gap, after = gap;
    while (after < draft->base.size && is_blank(draft, mask, after))
        after++;
    if (after == draft->base.size || !strchr(")]}", draft->base.at[after]))
        return;
    while (before > 0 && is_blank(draft, mask, before - 1))
        before--;
    if (before > 0 && draft->base.at[before - 1] == ',')
        mask[before - 1] = INQ_MASK_REMOVED;
}

void inq_draft_apply(const inq_draft *draft, char *mask, uint32_t begin, uint32_t end)
{
    for (uint32_t edit = end; edit-- > begin;) {
        if (inq_draft_is_stale(draft, mask, edit))
            continue;
        const inq_splice *last = inq_draft_splices(draft, edit + 1);
        for (const inq_splice *splice = inq_draft_splices(draft, edit); splice < last; splice++) {
            const bool is_gone = mask[splice->begin] == INQ_MASK_REMOVED;
            memset(mask + splice->begin, INQ_MASK_REMOVED, splice->end - splice->begin);
            for (size_t i = 0; !is_gone && splice->replacement[i]; i++)
                mask[splice->begin + i] = splice->replacement[i];
        }
    }
    if (draft->edits.at[begin].in_comma_list)
        remove_last_comma(draft, mask, inq_draft_splices(draft, begin)->begin);
}

void inq_draft_render(const inq_draft *draft, const char *mask, inq_text *text)
{
    for (size_t at = 0, size = draft->base.size; at < size;) {
        const size_t change = run_end(mask, at, size, INQ_MASK_KEPT);
        inq_text_add_bytes(text, draft->base.at + at, change - at);
        at = run_end(mask, change, size, INQ_MASK_REMOVED);
        while (at < size && mask[at] != INQ_MASK_KEPT && mask[at] != INQ_MASK_REMOVED)
            inq_text_add_char(text, mask[at++]);
    }
}
