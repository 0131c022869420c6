/* The tree is evaluated at a grid of rates, and all else is read off that grid. A site with k
 * changes has a log-likelihood near k log r - cr at the rate r, so such a curve through three
 * points of the grid gives it in between. That is enough to sort the sites, but would leave the
 * shape a tenth off, so for the gamma distribution the curve has three more terms. */
#include "tree/likelihood/rates.h"

#include "tree/likelihood/tuning.h"

#include <stdlib.h>

enum {
    FINE_STEPS = 3, /* rates for each step of the grid, over which a site's mean is taken */
    FINE_RATES = FINE_STEPS * (INQ_GRID_RATES + 1),
    FEWEST_POINTS = 3, /* of the grid, from which a value between them is found */
    MOST_POINTS = 6,
};

typedef struct {
    const inq_patterns *patterns;
    uint32_t points; /* for each value between them */
    uint32_t deeper; /* further rates, below the usual slowest */
    double *at;      /* log-likelihoods, by rate and then site */
} grid;

static void clear_grid(grid *g)
{
    inq_free(g->at);
}

static void set_rates(inq_phylogeny *tree, const double *rates, uint32_t categories)
{
    tree->categories = categories;
    tree->by_block = false;
    for (size_t i = 0; i < categories; i++)
        tree->rates[i] = (float)rates[i];
}

static uint32_t size_of(const grid *g)
{
    return INQ_GRID_RATES + g->deeper;
}

static double slowest_of(const grid *g)
{
    return ldexp(inq_likelihood_tuning.slowest_rate, -(int)g->deeper);
}

static inq_status fill_grid(inq_phylogeny *tree, grid *g)
{
    g->patterns = &tree->patterns;
    INQ_TRY(INQ_NEW(g->at, size_of(g) * tree->patterns.width));
    for (uint32_t point = 0; point < size_of(g); point++) {
        double score;
        set_rates(tree, &(double){ldexp(slowest_of(g), (int)point)}, 1);
        INQ_TRY(inq_sweep_score(tree, &score, g->at + point * tree->patterns.width));
    }
    return INQ_OK;
}

/* The points of the grid around a rate, and how each counts in the value there. */
typedef struct {
    const double *first;
    uint32_t points;
    double weight[MOST_POINTS];
} reading;

/* Newton's formula of forward differences, in which the last term is what the others lack of 2^x.
 * Below the grid it takes three points, since the further terms are powers that would run away. */
static reading reading_at(const grid *g, double rate)
{
    const double steps = fmin(log2(rate / slowest_of(g)), size_of(g) - 1);
    const uint32_t points = steps < 0 ? FEWEST_POINTS : g->points;
    const double first = fmin(fmax(floor(steps + 1 - points / 2.0), 0), size_of(g) - points);
    const double x = steps - first;
    reading r = {g->at + (size_t)first * g->patterns->width, points};
    double binomial = 1, lacking = exp2(x);
    for (uint32_t order = 0; order < points; order++) {
        double term = order + 1 < points ? binomial : lacking;
        for (uint32_t point = order + 1; point-- > 0;) {
            r.weight[point] += term;
            term *= -(double)point / (order - point + 1);
        }
        lacking -= binomial;
        binomial *= (x - order) / (order + 1);
    }
    return r;
}

/* Sets each rate's likelihood as a share of the greatest, whose logarithm it returns. */
static double read_site(const grid *g, const reading *readings, size_t count, size_t site,
                        double *shares)
{
    double most = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        double sum = 0;
        for (uint32_t point = 0; point < readings[i].points; point++)
            sum += readings[i].weight[point] * readings[i].first[point * g->patterns->width + site];
        shares[i] = sum;
        most = INQ_MAX(most, shares[i]);
    }
    for (size_t i = 0; i < count; i++)
        shares[i] = shares[i] > most - 20 ? exp(shares[i] - most) : 0;
    return most;
}

typedef struct {
    double shape, mean;
    double score;
} gamma_fit;

static gamma_fit judge_gamma(const grid *g, double shape, double mean)
{
    shape = fmin(fmax(shape, inq_likelihood_tuning.least_shape), inq_likelihood_tuning.most_shape);
    gamma_fit fit = {shape, fmin(fmax(mean, 0.25), 4)};
    double rates[INQ_CATEGORIES], shares[INQ_CATEGORIES];
    reading readings[INQ_CATEGORIES];
    inq_gamma_rates(shape, rates);
    for (size_t i = 0; i < INQ_CATEGORIES; i++)
        readings[i] = reading_at(g, rates[i] * fit.mean);
    for (size_t site = 0; site < g->patterns->size; site++) {
        const double most = read_site(g, readings, INQ_CATEGORIES, site, shares);
        fit.score += g->patterns->weights[site] *
                     (most + log((shares[0] + shares[1] + shares[2] + shares[3]) / INQ_CATEGORIES));
    }
    return fit;
}

/* A compass search, whose step is a factor that shrinks down to `finest`. */
static gamma_fit fit_gamma(const grid *g, double finest)
{
    gamma_fit best = judge_gamma(g, 1, 1);
    for (double step = 2; step > finest;) {
        const double before = best.score;
        for (size_t way = 0; way < 4; way++) {
            const double factor = way % 2 ? step : 1 / step;
            const gamma_fit other = way < 2 ? judge_gamma(g, best.shape * factor, best.mean)
                                            : judge_gamma(g, best.shape, best.mean * factor);
            if (other.score > best.score + 0.01) {
                best = other;
                way |= 1; /* the opposite way leads back */
            }
        }
        if (!(best.score > before))
            step = sqrt(step);
    }
    return best;
}

static void stretch(inq_phylogeny *tree, double factor)
{
    for (inq_tree_node *node = tree->nodes.at; node < tree->nodes.at + tree->nodes.size; node++)
        if (node->length > tree->shortest)
            node->length = fmax(node->length * factor, tree->shortest);
}

inq_status inq_rates_fit_gamma(inq_phylogeny *tree, bool deep, inq_likelihood *result)
{
    INQ_AUTO_CLEAR(clear_grid)
    grid g = {.points = MOST_POINTS, .deeper = deep ? inq_likelihood_tuning.deeper_rates : 0};
    INQ_TRY(fill_grid(tree, &g));
    const gamma_fit fit = fit_gamma(&g, 1.005);
    stretch(tree, fit.mean);
    double rates[INQ_CATEGORIES];
    inq_gamma_rates(fit.shape, rates);
    set_rates(tree, rates, INQ_CATEGORIES);
    result->shape = fit.shape;
    result->log_likelihood = fit.score;
    return INQ_OK;
}

typedef struct {
    uint32_t group;
    float value;
    uint32_t site;
} site_key;

static int by_key(const void *a, const void *b)
{
    const site_key *x = a, *y = b;
    if (x->group != y->group)
        return x->group < y->group ? -1 : 1;
    if (x->value != y->value)
        return x->value < y->value ? -1 : 1;
    return x->site < y->site ? -1 : x->site > y->site;
}

/* Blocks are blank more often if sites with the same gaps share them. So sites that are mostly gaps
 * are grouped by how many leaves have them, and by where in the tree those lie. */
static void group_sites(const inq_phylogeny *tree, site_key *sites)
{
    const uint32_t size = (uint32_t)tree->patterns.size;
    for (uint32_t node = 0; node < tree->nodes.size; node++) {
        if (tree->nodes.at[node].name == INQ_NONE)
            continue;
        const uint8_t *states = inq_patterns_sequence(&tree->patterns, tree->nodes.at[node].name);
        for (uint32_t site = 0; site < size; site++) {
            sites[site].group += states[site] != INQ_UNKNOWN_STATE;
            sites[site].value += (float)(states[site] != INQ_UNKNOWN_STATE ? node : 0);
        }
    }
    for (uint32_t site = 0; site < size; site++) {
        const uint32_t known = sites[site].group, leaves = (uint32_t)tree->nodes.size / 2 + 1;
        const uint32_t sparseness = 2 * known >= leaves ? 0 : 8 * known >= leaves ? 1 : 2;
        sites[site] = (site_key){sparseness, sites[site].value / (float)known, site};
    }
    qsort(sites, size, sizeof *sites, by_key);
    for (uint32_t i = 0; i < size; i++)
        sites[i].group = sites[i].group ? 1 + i / inq_likelihood_tuning.sparse_group : 0;
}

static inq_status reorder(inq_patterns *patterns, const site_key *sites)
{
    INQ_AUTO uint32_t *order = NULL;
    INQ_TRY(INQ_NEW(order, patterns->size));
    for (size_t site = 0; site < patterns->size; site++)
        order[site] = sites[site].site;
    return inq_patterns_reorder(patterns, order);
}

inq_status inq_rates_set_equal(inq_phylogeny *tree)
{
    INQ_AUTO site_key *sites = NULL;
    INQ_TRY(INQ_NEW(sites, tree->patterns.size));
    set_rates(tree, &(double){1}, 1);
    group_sites(tree, sites);
    return reorder(&tree->patterns, sites);
}

/* Each site's posterior mean, with the fitted distribution as the prior. */
static void estimate_sites(const grid *g, gamma_fit fit, site_key *sites)
{
    double rates[FINE_RATES], priors[FINE_RATES], shares[FINE_RATES];
    reading readings[FINE_RATES];
    for (int i = 0; i < FINE_RATES; i++) {
        const double rate = inq_likelihood_tuning.slowest_rate * exp2((double)i / FINE_STEPS - 2);
        readings[i] = reading_at(g, rate);
        rates[i] = rate / fit.mean;
        priors[i] = fmax(exp(fit.shape * (log(rates[i]) - rates[i] + 1)), 1e-30);
    }
    for (site_key *key = sites; key < sites + g->patterns->size; key++) {
        read_site(g, readings, FINE_RATES, key->site, shares);
        double sum = 0, moment = 0;
        for (size_t i = 0; i < FINE_RATES; i++) {
            sum += priors[i] * shares[i];
            moment += priors[i] * shares[i] * rates[i];
        }
        key->value = (float)(moment / sum);
    }
}

inq_status inq_rates_fit_blocks(inq_phylogeny *tree)
{
    const size_t size = tree->patterns.size;
    INQ_AUTO_CLEAR(clear_grid) grid g = {.points = FEWEST_POINTS};
    INQ_AUTO site_key *sites = NULL;
    INQ_TRY(INQ_NEW(sites, size));
    INQ_TRY(fill_grid(tree, &g));
    const gamma_fit fit = fit_gamma(&g, 1.1);
    stretch(tree, fit.mean);
    group_sites(tree, sites);
    estimate_sites(&g, fit, sites);
    qsort(sites, size, sizeof *sites, by_key);

    tree->by_block = true;
    for (size_t first = 0; first < size; first += INQ_LANES) {
        const size_t end = INQ_MIN(first + INQ_LANES, size);
        double sum = 0;
        for (size_t site = first; site < end; site++)
            sum += sites[site].value;
        tree->rates[first / INQ_LANES] = (float)(sum / (double)(end - first));
    }
    return reorder(&tree->patterns, sites);
}
