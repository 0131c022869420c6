/* What a learner has shown, in words. */
#include "conflicts/conflicts.h"

#include "base/text.h"

#include <inttypes.h>

enum {
    NAMES_SHOWN = 10
};

static void add_count(inq_text *text, uint32_t count)
{
    uint32_t unit = 1;
    while (count / unit >= 1000)
        unit *= 1000;
    inq_text_add_whole(text, count / unit);
    while ((unit /= 1000) > 0)
        inq_text_format(text, ",%03" PRIu32, count / unit % 1000);
}

static void describe_conflicts(const inq_conflicts *conflicts, inq_text *text)
{
    const inq_conflicts_evidence *shown = &conflicts->evidence;
    const uint32_t size = inq_conflicts_size(conflicts);
    if (size == 0) {
        inq_text_add(text, shown->all_pass ? "all items pass together" : "no conflict found");
        return;
    }
    add_count(text, size);
    inq_text_format(text, " conflict%s seen to fail, and to pass with any one item less%s",
                    size == 1 ? "," : "s, each",
                    shown->parts_asked ? "" : " (some only within larger sets)");
    if (shown->inferred) {
        inq_text_add(text, ", except for ");
        add_count(text, shown->inferred);
        inq_text_add(text, " judged from the sets around, since the black box could not tell");
    }
}

static void describe_size_limit(const inq_conflicts *conflicts, inq_text *text)
{
    const inq_indices heaviest = conflicts->heaviest;
    if (conflicts->evidence.size_limit == 0)
        return;
    inq_text_add(text, "; failure follows the size of the set: ");
    add_count(text, conflicts->evidence.size_limit + 1);
    inq_text_add(text, " items can be too many, so the search went on with fewer");
    if (heaviest.size == 0)
        return;
    inq_text_add(text, ", and ");
    inq_text_add_names(text, conflicts->names, heaviest.at, heaviest.size, NAMES_SHOWN);
    inq_text_add(text, heaviest.size == 1 ? " weighs most" : " weigh most");
}

static void describe_completeness(const inq_conflicts *conflicts, inq_text *text)
{
    const inq_conflicts_evidence *shown = &conflicts->evidence;
    const uint32_t untested = inq_table_size(&conflicts->untested);
    if (shown->size == 0) {
        inq_text_add(text, "; there may be more");
        return;
    }
    inq_text_format(text, "; every %scombination of up to %" PRIu32 " item%s was in ",
                    inq_conflicts_size(conflicts) ? "other " : "", shown->size,
                    inq_plural(shown->size));
    if (shown->covers > 1)
        inq_text_format(text, "at least %" PRIu32 " passing runs", shown->covers);
    else
        inq_text_add(text, "a passing run");
    if (untested) {
        inq_text_add(text, ", except those with one of ");
        add_count(text, untested);
        inq_text_add(text, " that cannot be told");
    }
    if (shown->oversized)
        inq_text_format(text, ", %s those too large for a question", untested ? "and" : "except");
    if (shown->unmasked)
        inq_text_add(text, "; a conflict that one item hides had 99 chances in 100 to show");
    else if (!shown->reliable)
        inq_text_add(text, "; conflicts hidden by other items were not sought");
}

static int decimals(double rate)
{
    return rate > 0 && rate < 0.01;
}

static void describe_errors(const inq_conflicts_evidence *shown, inq_text *text)
{
    if (shown->erratic)
        inq_text_format(
            text,
            "; the black box is flaky, and runs were repeated as if that were chance: about %.*f%% "
            "of those with a conflict passed, and %.*f%% of the others failed",
            decimals(shown->miss_rate), 100 * shown->miss_rate, decimals(shown->spurious_rate),
            100 * shown->spurious_rate);
    else if (shown->reliable)
        inq_text_add(text, shown->unmasked ? "" : "; as promised, no item masks another");
    else if (shown->covers == 1)
        inq_text_add(text, "; every answer was believed");
}

inq_status inq_conflicts_describe(const inq_conflicts *conflicts, char **text)
{
    inq_text words = {0};
    describe_conflicts(conflicts, &words);
    describe_size_limit(conflicts, &words);
    describe_completeness(conflicts, &words);
    describe_errors(&conflicts->evidence, &words);
    return inq_text_finish(&words, text);
}
