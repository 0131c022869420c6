#include "conflicts/factors/result.h"

#include "conflicts/conflicts.h"
#include "io/quote.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct inq_factor_conflicts {
    inq_conflicts *list, *implied;
    uint32_t factors;
    uint32_t *passing;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_factor_conflicts, inq_factor_conflicts_free)

void inq_factor_conflicts_free(inq_factor_conflicts *found)
{
    if (!found)
        return;
    inq_conflicts_free(found->list);
    inq_conflicts_free(found->implied);
    INQ_FREE(found->passing, found);
}

const inq_conflicts *inq_factor_conflicts_list(const inq_factor_conflicts *found)
{
    return found->list;
}

const inq_conflicts *inq_factor_conflicts_implied(const inq_factor_conflicts *found)
{
    return found->implied;
}

const uint32_t *inq_factor_conflicts_passing(const inq_factor_conflicts *found)
{
    return found->passing;
}

/* ---- Concluding ---- */

static int compare_findings(const void *left, const void *right)
{
    const inq_factor_finding *a = left, *b = right;
    size_t i = 0;
    while (i + 1 < INQ_MIN(a->values.size, b->values.size) && a->values.at[i] == b->values.at[i])
        i++;
    return a->values.size != b->values.size ? INQ_ORDER(a->values.size, b->values.size)
                                            : INQ_ORDER(a->values.at[i], b->values.at[i]);
}

/* Whether the black box could not tell about a run that only this finding explains. */
static bool has_untold_run(const inq_factor_search *s, size_t finding)
{
    for (uint32_t run = 0; run < inq_runs_size(&s->runs); run++) {
        const inq_query *query = inq_queries_at(&s->runs.queries, run);
        bool is_own = query->skipped > 0 && query->answered == 0;
        for (size_t i = 0; is_own && i < s->findings.size; i++)
            is_own = inq_factor_search_holds(s, run, s->findings.at[i].values) == (i == finding);
        if (is_own)
            return true;
    }
    return false;
}

/* After a spent budget, a finding may have passed since it was last confirmed. */
static bool is_in_doubt(const inq_factor_search *s, inq_indices values)
{
    for (uint32_t run = 0; run < inq_runs_size(&s->runs); run++)
        if (inq_factor_search_holds(s, run, values) &&
            inq_runs_may_pass(&s->runs, run, INQ_RUN_FIRM(1)))
            return true;
    return false;
}

static inq_status add_findings(inq_factor_search *s, bool finished, inq_conflicts *list)
{
    if (s->findings.size > 0)
        qsort(s->findings.at, s->findings.size, sizeof *s->findings.at, compare_findings);
    for (size_t i = 0; i < s->findings.size; i++) {
        const inq_factor_finding finding = s->findings.at[i];
        if (!finished && is_in_doubt(s, finding.values))
            continue;
        const bool fails = inq_queries_count(&s->runs.queries, finding.witness, true) > 0;
        uint32_t index;
        INQ_TRY(inq_table_add(fails ? &list->sets : &list->untested, finding.values.at,
                              finding.values.size * sizeof *finding.values.at, &index));
        if (!fails)
            continue;
        list->evidence.inferred += has_untold_run(s, i);
        INQ_TRY(INQ_RESIZE(list->notes, inq_conflicts_size(list)));
        INQ_TRY(INQ_APPEND(list->notes.at[index].witness, inq_runs_at(&s->runs, finding.witness),
                           s->factors->size));
    }
    return INQ_OK;
}

/* Greedily, the value in most of the conflicts that are left. None of the passing configuration is
 * dropped, so every factor keeps a value. */
static inq_status choose_drop(const inq_factor_search *s, inq_conflicts *list)
{
    const size_t values = s->factors->factor_of.size;
    INQ_AUTO uint32_t *counts = NULL;
    INQ_TRY(INQ_NEW(counts, values));
    for (;;) {
        memset(counts, 0, values * sizeof *counts);
        uint32_t best = INQ_NONE;
        size_t size;
        const uint32_t *items;
        for (uint32_t c = 0; (items = inq_conflicts_at(list, c, &size)); c++) {
            bool is_left = true;
            for (size_t i = 0; i < size; i++)
                is_left &= !inq_is_listed(list->drop.at, (uint32_t)list->drop.size, items[i]);
            for (size_t i = 0; is_left && i < size; i++) {
                uint32_t value = items[i];
                if (!inq_factor_search_holds(s, s->passing, (inq_indices){&value, 1}) &&
                    (++counts[value], best == INQ_NONE || counts[value] > counts[best]))
                    best = value;
            }
        }
        if (best == INQ_NONE)
            break;
        INQ_TRY(INQ_PUSH(list->drop, best));
    }
    inq_indices_sort(list->drop.at, list->drop.size);
    return INQ_OK;
}

/* Whether the values can be in a configuration, with only forbidden combinations to avoid. */
static inq_status is_allowed(inq_factor_search *s, inq_indices values, bool *allowed)
{
    memcpy(s->configuration, s->factors->starts.at, s->factors->size * sizeof *s->configuration);
    return inq_nogoods_solve(&s->nogoods, values, s->configuration, allowed);
}

/* In a finished search, a combination that was in no passing run cannot be in one. `known` has the
 * findings, and the smaller combinations of that kind. */
static inq_status add_implied(inq_factor_search *s, uint32_t size, inq_nogoods *known,
                              inq_conflicts *implied)
{
    INQ_AUTO_CLEAR(inq_tuple_counts_clear) inq_tuple_counts coverage = {0};
    INQ_TRY(inq_tuple_counts_init(&coverage, s->factors, size));
    for (uint32_t run = 0; run < inq_runs_size(&s->runs); run++)
        if (!inq_nogoods_bar(known, inq_runs_at(&s->runs, run)))
            inq_tuple_counts_add(&coverage, inq_runs_at(&s->runs, run),
                                 inq_queries_count(&s->runs.queries, run, false) > 0);
    uint32_t values[INQ_CONFLICTS_MOST_SIZE];
    for (size_t tuple = 0; tuple < coverage.size; tuple++) {
        if (coverage.counts[tuple] > 0)
            continue;
        inq_tuple_counts_spell(&coverage, tuple, values);
        memset(s->configuration, 0xff, s->factors->size * sizeof *s->configuration);
        for (uint32_t i = 0; i < size; i++)
            s->configuration[s->factors->factor_of.at[values[i]]] = values[i];
        if (inq_nogoods_bar(known, s->configuration))
            continue;
        bool allowed;
        INQ_TRY(is_allowed(s, (inq_indices){values, size}, &allowed));
        INQ_TRY(inq_nogoods_push(known, (inq_indices){values, size}));
        if (allowed)
            INQ_TRY(inq_conflicts_add(implied, values, size));
    }
    return INQ_OK;
}

static inq_status find_implied(inq_factor_search *s, inq_conflicts *implied)
{
    INQ_AUTO_CLEAR(inq_nogoods_clear) inq_nogoods known = {0};
    INQ_TRY(inq_nogoods_init(&known, s->factors));
    for (size_t i = 0; i < s->findings.size; i++)
        INQ_TRY(inq_nogoods_push(&known, s->findings.at[i].values));
    inq_nogoods_truncate(&s->nogoods, s->forbidden);
    for (uint32_t size = 1; size <= s->size && s->findings.size > 0; size++)
        INQ_TRY(add_implied(s, size, &known, implied));
    return INQ_OK;
}

static void add_evidence(const inq_factor_search *s, bool finished, inq_conflicts *list)
{
    const inq_queries *queries = &s->runs.queries;
    inq_conflicts_evidence *evidence = &list->evidence;
    evidence->verdict = !finished                         ? "unfinished"
                        : s->covers == 0                  ? "first"
                        : inq_table_size(&list->untested) ? "partial"
                                                          : "complete";
    evidence->brute_force = 1;
    for (uint32_t f = 0; f < s->factors->size; f++)
        evidence->brute_force *= inq_factors_count_values(s->factors, f);
    if (isinf(evidence->brute_force))
        evidence->brute_force = 0; /* too many to state */
    evidence->size = s->covers ? s->size : 0;
    evidence->covers = s->covers;
    evidence->parts_asked = true;
    evidence->erratic = queries->noise.erratic;
    if (inq_conflicts_size(list) > 0)
        evidence->miss_rate = inq_noise_seen_rate(&queries->noise, true);
    evidence->spurious_rate = inq_noise_seen_rate(&queries->noise, false);
    evidence->reliable = queries->plan->reliable;
}

inq_status inq_factor_search_conclude(inq_factor_search *s, bool finished,
                                      inq_factor_conflicts **found)
{
    g_autoptr(inq_factor_conflicts) made = NULL;
    INQ_TRY(INQ_NEW(made, 1));
    made->factors = s->factors->size;
    INQ_TRY(inq_conflicts_new(s->factors->names, &made->list));
    INQ_TRY(inq_conflicts_new(s->factors->names, &made->implied));
    INQ_TRY(add_findings(s, finished, made->list));
    if (s->passing != INQ_NONE)
        INQ_TRY(INQ_CLONE(made->passing, inq_runs_at(&s->runs, s->passing), made->factors));
    if (s->covers > 0) {
        INQ_TRY(choose_drop(s, made->list));
        INQ_TRY(find_implied(s, made->implied));
    }
    if (!s->runs.queries.plan->reliable)
        INQ_TRY(inq_queries_fit(&s->runs.queries, s->runs.chances.at));
    add_evidence(s, finished, made->list);
    *found = g_steal_pointer(&made);
    return INQ_OK;
}

/* ---- Writing ---- */

static void add_json_lists(inq_text *text, const char *key, const inq_conflicts *conflicts,
                           const uint32_t *(*list_at)(const inq_conflicts *, uint32_t, size_t *))
{
    inq_text_format(text, ",\"%s\":[", key);
    for (uint32_t i = 0; i < inq_conflicts_size(conflicts); i++) {
        size_t size;
        const uint32_t *items = list_at(conflicts, i, &size);
        inq_text_add(text, i ? "," : "");
        inq_quote_json_names(text, conflicts->names, items, size);
    }
    inq_text_add_char(text, ']');
}

inq_status inq_factor_conflicts_write(const inq_factor_conflicts *found, const char *format,
                                      char **text)
{
    INQ_TRY(inq_conflicts_write(found->list, format, text));
    if (g_strcmp0(format, "json") != 0)
        return INQ_OK;
    INQ_AUTO char *object = g_steal_pointer(text);
    inq_text json = {0};
    inq_text_add_bytes(&json, object, (size_t)(strrchr(object, '}') - object));
    add_json_lists(&json, "witnesses", found->list, inq_conflicts_witness);
    add_json_lists(&json, "implied", found->implied, inq_conflicts_at);
    inq_text_add(&json, ",\"passing\":");
    inq_quote_json_names(&json, found->list->names, found->passing,
                         found->passing ? found->factors : 0);
    inq_text_add(&json, "}\n");
    return inq_text_finish(&json, text);
}

static void describe_conflicts(const inq_conflicts *list, inq_text *text)
{
    const uint32_t size = inq_conflicts_size(list);
    if (size == 0) {
        inq_text_add(text, "no conflict found");
        return;
    }
    inq_text_format(text,
                    "%s never passed, beside any one value of another factor, and each passed with "
                    "a value less",
                    INQ_COUNTED(size, "conflict"));
    if (list->evidence.inferred)
        inq_text_format(text, " (with %s of them, the black box could not always tell)",
                        INQ_COUNTED(list->evidence.inferred, ""));
}

static void describe_completeness(const inq_factor_conflicts *found, inq_text *text)
{
    const inq_conflicts_evidence *shown = &found->list->evidence;
    const uint32_t untested = inq_table_size(&found->list->untested);
    const uint32_t implied = inq_conflicts_size(found->implied);
    inq_text_format(text, "; every %sallowed combination of up to %s was in ",
                    inq_conflicts_size(found->list) ? "other " : "",
                    INQ_COUNTED(shown->size, "value"));
    if (shown->covers > 1)
        inq_text_format(text, "at least %" PRIu32 " passing runs", shown->covers);
    else
        inq_text_add(text, "a passing run");
    if (untested)
        inq_text_format(text, ", except for %s that cannot be told", INQ_COUNTED(untested, ""));
    if (implied)
        inq_text_format(text, ", %s for %s that these rule out", untested ? "and" : "except",
                        INQ_COUNTED(implied, ""));
    if (inq_conflicts_size(found->list) == 0 && !shown->erratic && !shown->reliable)
        inq_text_format(text, "; so one that fails half the time is missed at most 1 time in %.0f",
                        exp2(shown->covers));
}

inq_status inq_factor_conflicts_describe(const inq_factor_conflicts *found, char **text)
{
    const inq_conflicts_evidence *shown = &found->list->evidence;
    inq_text words = {0};
    describe_conflicts(found->list, &words);
    if (shown->size > 0)
        describe_completeness(found, &words);
    else
        inq_text_add(&words, "; there may be more");
    if (shown->erratic)
        inq_text_format(&words,
                        "; the black box is flaky, and runs were repeated as if that were chance: "
                        "about %.0f%% of those with a conflict passed, and %.0f%% of the others "
                        "failed",
                        100 * shown->miss_rate, 100 * shown->spurious_rate);
    return inq_text_finish(&words, text);
}
