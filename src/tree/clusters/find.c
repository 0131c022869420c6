/* Chooses how to find the links, by what answers. */
#include "tree/clusters/clusters.h"
#include "tree/clusters/search.h"
#include "tree/input/pair_list.h"
#include "tree/pairs.h"

/* So that 100 - 99.8 is within 0.2. */
static const double rounding_allowance = 1 + 1e-9;

/* No model's distance is below the share of columns that differ, but BLOSUM's, in which the mildest
 * change weighs this much. */
static const double mildest_change = 0.2;

static const double incomplete_share = 0.1;

typedef struct {
    inq_links links;
    inq_balls balls;
    inq_queries queries;
    inq_plan plan; /* of the queries */
    const inq_input *input;
    inq_oracle *own_oracle;
    inq_sites *own_sites;
    uint32_t few; /* items, of which all pairs are compared */
    double detour_factor;
} finder;

static void finder_clear(finder *f)
{
    if (f->links.queries)
        inq_queries_clear(&f->queries);
    inq_pool_free(f->links.pool);
    inq_union_find_clear(&f->links.sets);
    inq_oracle_free(f->own_oracle);
    inq_sites_free(f->own_sites);
    INQ_FREE(f->links.batch.at, f->balls.at);
}

static inq_status use_input(finder *f, const inq_input *input)
{
    inq_links *links = &f->links;
    if (input->alignment)
        INQ_TRY(inq_sites_from_alignment(input->alignment, &f->own_sites));
    links->sites = input->alignment ? f->own_sites : input->sites;
    if (input->sites || (input->alignment && (links->threshold >= 1 || links->threshold == 0)))
        return INQ_OK;
    if (input->alignment)
        links->limit *= (double)links->sites->count /
                        (inq_alignment_is_protein(input->alignment) ? mildest_change : 1);
    INQ_TRY(inq_oracle_from_input(input, &f->own_oracle));
    links->distances = inq_oracle_distances(f->own_oracle);
    return INQ_OK;
}

static void join_listed(inq_links *links, const inq_pair_list *list)
{
    for (uint32_t pair = 0; pair < list->distances.size; pair++) {
        const uint32_t *items = inq_table_key(&list->pairs, pair, NULL);
        links->compared += items[0] != items[1];
        if (inq_pair_distance(links->similarity, list->distances.at[pair]) <= links->threshold)
            inq_union_find_join(&links->sets, items[0], items[1]);
    }
}

/* The query layer runs this again if it outvotes an answer. */
static inq_status find_links(void *context)
{
    finder *f = context;
    inq_links *links = &f->links;
    inq_union_find_clear(&links->sets);
    INQ_TRY(inq_union_find_init(&links->sets, links->size));
    links->batch.size = links->compared = links->unanswered = 0;
    if (f->input && f->input->pairs) {
        join_listed(links, f->input->pairs);
        return INQ_OK;
    }
    if ((f->input && f->input->matrix) || (links->size <= f->few && !links->sites))
        return inq_links_try_all(links, &f->balls);
    INQ_TRY(inq_links_try_neighbours(links, &f->balls));
    if (links->sites && inq_links_suit_index(links))
        return inq_links_try_indexed(links);
    return inq_links_try_near(links, &f->balls, &f->detour_factor);
}

typedef struct {
    double first[INQ_PROBED_PAIRS];
    uint32_t answers[INQ_PROBED_PAIRS];
    int agreement; /* the repeats that matched, less the others */
} repeat_probe;

static void hear_repeat(void *context, uint32_t number, const inq_answer *answer)
{
    repeat_probe *probe = context;
    if (number >= INQ_PROBED_PAIRS || answer->reply != INQ_ANSWERED)
        return;
    if (probe->answers[number]++ == 0)
        probe->first[number] = answer->value;
    else if (isfinite(answer->value) && answer->value != 0)
        probe->agreement += answer->value == probe->first[number] ? 1 : -1;
}

/* Where repeats are usually equal, even a slight difference is an error, and could break a link. */
static inq_status find_tolerance(inq_oracle *oracle, const inq_names *names, const inq_plan *plan,
                                 double *tolerance)
{
    repeat_probe probe = {0};
    inq_plan uncounted = *plan;
    uncounted.errors = NULL;
    INQ_AUTO_CLEAR(inq_queries_clear)
    inq_queries queries = {.oracle = oracle,
                           .plan = &uncounted,
                           .names = names,
                           .margin = INFINITY,
                           .skips_controls = true,
                           .heard = hear_repeat,
                           .context = &probe};
    const uint32_t items =
        plan->reliable ? 0 : INQ_MIN(inq_names_size(names), INQ_PROBED_PAIRS + 1);
    for (uint32_t item = 1, number; item < items; item++)
        INQ_TRY(inq_pair_add(&queries, item - 1, item, INQ_CONFIRMED, &number));
    INQ_TRY(inq_queries_flush(&queries));
    *tolerance = probe.agreement < 0 ? inq_cluster_tuning.repeat_tolerance : 0;
    return INQ_OK;
}

static inq_status search_file(finder *f)
{
    f->few = inq_cluster_tuning.few_in_process;
    INQ_TRY(use_input(f, f->input));
    INQ_TRY(inq_pool_new(INQ_MAX(f->links.plan->threads, 1), &f->links.pool));
    return find_links(f);
}

static inq_status search_black_box(finder *f, inq_oracle *oracle, const inq_names *names)
{
    const bool is_reentrant = inq_oracle_facts(oracle).reentrant;
    f->few = is_reentrant ? inq_cluster_tuning.few_in_process : inq_cluster_tuning.few_outside;
    f->plan = *f->links.plan;
    f->plan.reliable |= is_reentrant;
    f->queries = (inq_queries){.oracle = oracle, .plan = &f->plan, .names = names};
    f->links.queries = &f->queries;
    INQ_TRY(find_tolerance(oracle, names, &f->plan, &f->queries.tolerance));
    return inq_queries_learn(&f->queries, find_links, f);
}

static inq_status collect(const finder *f, const inq_names *names, inq_clusters *clusters)
{
    const inq_links *links = &f->links;
    const bool is_counted = links->sites && !links->distances;
    INQ_TRY(inq_names_copy(names, &clusters->names));
    INQ_TRY(inq_links_arrange(links, &clusters->members, &clusters->starts));
    INQ_TRY(INQ_NEW(clusters->cluster_of, links->size));
    INQ_TRY(INQ_NEW(clusters->is_incomplete, links->size));
    for (uint32_t cluster = 0, size; cluster < links->sets.count; cluster++) {
        const uint32_t *members = inq_clusters_members(clusters, cluster, &size);
        for (uint32_t i = 0; i < size; i++) {
            clusters->cluster_of[members[i]] = cluster;
            clusters->is_incomplete[members[i]] =
                size > 1 && is_counted &&
                inq_sites_missing(links->sites, members[i]) >
                    incomplete_share * (double)links->sites->count;
        }
    }
    clusters->summary = (inq_cluster_summary){
        .unit = is_counted ? links->sites->difference : NULL,
        .count = links->sets.count,
        .compared = links->compared,
        .unanswered = links->unanswered,
        .detour_factor = f->detour_factor,
    };
    return INQ_OK;
}

inq_status inq_clusters_check(const inq_cluster_options *options)
{
    const inq_input *input = options->input;
    if (!(options->threshold >= 0 && isfinite(options->threshold)))
        return INQ_FAIL(INQ_BAD_INPUT, "the threshold of clusters must be a number, 0 or more");
    if (options->threshold < 1 || !input || input->sites || input->alignment ||
        inq_input_holds_distances(input))
        return INQ_OK;
    return INQ_FAIL_OPTION(INQ_BAD_INPUT, input->kind->has_models ? "aligned" : "clusters",
                           "the input was read as %s, where a distance is substitutions per site, "
                           "so a threshold of %g would link nearly all. Give one below 1. Counting "
                           "differences takes an alignment, a VCF or allele profiles%s",
                           inq_input_description(input), options->threshold,
                           input->kind->has_models ? "; if this is an alignment, say so" : "");
}

inq_status inq_clusters_find(inq_oracle *oracle, const inq_names *names, const inq_tree *tree,
                             const inq_cluster_options *options, const inq_plan *plan,
                             inq_clusters **clusters)
{
    *clusters = NULL;
    INQ_TRY(inq_clusters_check(options));
    if (options->input && inq_names_size(options->input->names) != inq_names_size(names))
        return INQ_FAIL(INQ_BAD_INPUT, "the items must be those of the input");
    INQ_AUTO_CLEAR(finder_clear)
    finder f = {.links = {.plan = plan,
                          .threshold = options->threshold * rounding_allowance,
                          .limit = options->threshold * rounding_allowance,
                          .similarity = options->similarity,
                          .size = inq_names_size(names)},
                .input = options->input};
    INQ_TRY(inq_balls_from_tree(tree, names, &f.balls));
    INQ_TRY(options->input ? search_file(&f) : search_black_box(&f, oracle, names));

    g_autoptr(inq_clusters) found = NULL;
    INQ_TRY(INQ_NEW(found, 1));
    INQ_TRY(collect(&f, names, found));
    found->summary.threshold = options->threshold;
    *clusters = g_steal_pointer(&found);
    return INQ_OK;
}
