#include "tree/likelihood/model.h"

#include "base/memory.h"

#include <math.h>

/* Le and Gascuel, "An improved general amino acid replacement matrix" (2008), as IQ-TREE lists it:
 * the lower triangle by rows, in the order of INQ_AMINO_LETTERS. */
static const double lg_exchange[] = {
    0.425093,  0.276818, 0.751878, 0.395144, 0.123954, 5.076149, 2.489084, 0.534551, 0.528768,
    0.062556,  0.969894, 2.807908, 1.695752, 0.523386, 0.084808, 1.038545, 0.363970, 0.541712,
    5.243870,  0.003499, 4.128591, 2.066040, 0.390192, 1.437645, 0.844926, 0.569265, 0.267959,
    0.348847,  0.358858, 2.426601, 4.509238, 0.927114, 0.640543, 4.813505, 0.423881, 0.311484,
    0.149830,  0.126991, 0.191503, 0.010690, 0.320627, 0.072854, 0.044265, 0.008705, 0.108882,
    0.395337,  0.301848, 0.068427, 0.015076, 0.594007, 0.582457, 0.069673, 0.044261, 0.366317,
    4.145067,  0.536518, 6.326067, 2.145078, 0.282959, 0.013266, 3.234294, 1.807177, 0.296636,
    0.697264,  0.159069, 0.137500, 1.124035, 0.484133, 0.371004, 0.025548, 0.893680, 1.672569,
    0.173735,  0.139538, 0.442472, 4.273607, 6.312358, 0.656604, 0.253701, 0.052722, 0.089525,
    0.017416,  1.105251, 0.035855, 0.018811, 0.089586, 0.682139, 1.112727, 2.592692, 0.023918,
    1.798853,  1.177651, 0.332533, 0.161787, 0.394456, 0.075382, 0.624294, 0.419409, 0.196961,
    0.508851,  0.078281, 0.249060, 0.390322, 0.099849, 0.094464, 4.727182, 0.858151, 4.008358,
    1.240275,  2.784478, 1.223828, 0.611973, 1.739990, 0.990012, 0.064105, 0.182287, 0.748683,
    0.346960,  0.361819, 1.338132, 2.139501, 0.578987, 2.000679, 0.425860, 1.143480, 1.080136,
    0.604545,  0.129836, 0.584262, 1.033739, 0.302936, 1.136863, 2.020366, 0.165001, 0.571468,
    6.472279,  0.180717, 0.593607, 0.045376, 0.029890, 0.670128, 0.236199, 0.077852, 0.268491,
    0.597054,  0.111660, 0.619632, 0.049906, 0.696175, 2.457121, 0.095131, 0.248862, 0.140825,
    0.218959,  0.314440, 0.612025, 0.135107, 1.165532, 0.257336, 0.120037, 0.054679, 5.306834,
    0.232523,  0.299648, 0.131932, 0.481306, 7.803902, 0.089613, 0.400547, 0.245841, 3.151815,
    2.547870,  0.170887, 0.083688, 0.037967, 1.959291, 0.210332, 0.245034, 0.076701, 0.119013,
    10.649107, 1.702745, 0.185202, 1.898718, 0.654683, 0.296501, 0.098369, 2.188158, 0.189510,
    0.249313};
static const double lg_frequency[] = {0.079066, 0.055941, 0.041977, 0.053052, 0.012937,
                                      0.040767, 0.071586, 0.057337, 0.022355, 0.062157,
                                      0.099081, 0.064600, 0.022951, 0.042302, 0.044040,
                                      0.061197, 0.053287, 0.012066, 0.034155, 0.069147};

/* These keep every chance of a change within the reach of single precision. */
static const double least_frequency = 1e-3, least_exchange = 1e-3, least_rate = 1e-5;

static const double longest_stride = 4;

typedef double matrix[INQ_MOST_STATES][INQ_MOST_STATES];

static void rotate(double *x, double *y, double cosine, double sine)
{
    const double old = *x;
    *x = cosine * old - sine * *y;
    *y = sine * old + cosine * *y;
}

/* Jacobi's method. Leaves the eigenvalues on the diagonal, and the eigenvectors in rows. */
static void diagonalize(matrix a, uint32_t size, matrix vectors)
{
    for (uint32_t i = 0; i < size; i++)
        for (uint32_t j = 0; j < size; j++)
            vectors[i][j] = i == j;
    for (bool rotated = true; rotated;) {
        rotated = false;
        for (uint32_t p = 0; p < size; p++) {
            for (uint32_t q = 0; q < p; q++) {
                if (fabs(a[p][q]) < 1e-13)
                    continue;
                const double theta = (a[q][q] - a[p][p]) / (2 * a[p][q]);
                const double tangent = copysign(1, theta) / (fabs(theta) + sqrt(theta * theta + 1));
                const double cosine = 1 / sqrt(tangent * tangent + 1), sine = tangent * cosine;
                for (uint32_t i = 0; i < size; i++)
                    rotate(&a[i][p], &a[i][q], cosine, sine);
                for (uint32_t i = 0; i < size; i++) {
                    rotate(&a[p][i], &a[q][i], cosine, sine);
                    rotate(&vectors[p][i], &vectors[q][i], cosine, sine);
                }
                rotated = true;
            }
        }
    }
}

static void normalize(inq_substitution *model)
{
    double total = 0, changes = 0;
    for (uint32_t i = 0; i < model->states; i++)
        total += model->frequency[i];
    for (uint32_t i = 0; i < model->states; i++)
        model->frequency[i] /= total;
    for (uint32_t i = 0; i < model->states; i++)
        for (uint32_t j = 0; j < model->states; j++)
            changes += model->frequency[i] * model->exchange[i][j] * model->frequency[j];
    for (uint32_t i = 0; i < model->states; i++)
        for (uint32_t j = 0; j < model->states; j++)
            model->exchange[i][j] /= changes;
}

/* A reversible rate matrix is symmetric, but for the roots of the frequencies. */
static void decompose(inq_substitution *model)
{
    normalize(model);
    const uint32_t states = model->states;
    const double *frequency = model->frequency;
    matrix symmetric = {0}, vectors;
    for (uint32_t i = 0; i < states; i++) {
        for (uint32_t j = 0; j < states; j++) {
            symmetric[i][j] += model->exchange[i][j] * sqrt(frequency[i] * frequency[j]);
            symmetric[i][i] -= model->exchange[i][j] * frequency[j];
        }
    }
    diagonalize(symmetric, states, vectors);

    uint32_t zero = 0;
    for (uint32_t k = 1; k < states; k++)
        zero = symmetric[k][k] > symmetric[zero][zero] ? k : zero;
    for (uint32_t k = 0; k < states; k++) {
        const uint32_t source = (zero + 1 + k) % states;
        model->eigenvalue[k] = source == zero ? 0 : (float)symmetric[source][source];
        for (uint32_t i = 0; i < states; i++) {
            const double root = sqrt(frequency[i]);
            const double entry = source == zero ? root : vectors[source][i];
            model->to_eigen[k][i] = (float)(entry * root);
            model->from_eigen[i][k] = (float)(entry / root);
        }
    }
}

void inq_substitution_lg(inq_substitution *model)
{
    *model = (inq_substitution){.states = INQ_COUNT_OF(lg_frequency)};
    const double *next = lg_exchange;
    for (uint32_t i = 0; i < model->states; i++) {
        model->frequency[i] = lg_frequency[i];
        for (uint32_t j = 0; j < i; j++)
            model->exchange[i][j] = model->exchange[j][i] = *next++;
    }
    decompose(model);
}

void inq_substitution_gtr(inq_substitution *model, const double counts[INQ_BASES])
{
    *model = (inq_substitution){.states = INQ_BASES};
    const double total = counts[0] + counts[1] + counts[2] + counts[3];
    for (uint32_t i = 0; i < INQ_BASES; i++) {
        model->frequency[i] = fmax(counts[i] / total, least_frequency);
        for (uint32_t j = 0; j < i; j++)
            model->exchange[i][j] = model->exchange[j][i] = 1;
    }
    decompose(model);
}

/* The change in the logarithm of each rate that expectation maximization asks for. */
static void find_step(const inq_substitution *model, const inq_gradient *gradient,
                      double step[INQ_BASES][INQ_BASES])
{
    /* On the diagonal, the time spent in a state. Off it, the changes for each unit of rate. */
    double expected[INQ_BASES][INQ_BASES] = {0};
    for (uint32_t i = 0; i < INQ_BASES; i++)
        for (uint32_t j = 0; j < INQ_BASES; j++)
            for (uint32_t k = 0; k < INQ_BASES; k++)
                for (uint32_t l = 0; l < INQ_BASES; l++)
                    expected[i][j] +=
                        gradient->of[k][l] * model->to_eigen[k][i] * model->from_eigen[j][l];

    const double *frequency = model->frequency;
    const double prior = 0.1; /* changes at rate 1, for bases that the data says nothing about */
    for (uint32_t i = 0; i < INQ_BASES; i++) {
        for (uint32_t j = 0; j < i; j++) {
            const double changes = model->exchange[i][j] *
                                   (expected[i][j] * frequency[j] + expected[j][i] * frequency[i]);
            const double time = expected[i][i] * frequency[j] + expected[j][j] * frequency[i];
            step[i][j] = log(fmax(changes + prior, prior) / fmax(time + prior, prior) /
                             model->exchange[i][j]);
        }
    }
}

/* Such steps fall short where edges are long. How much of the last one is asked for again shows by
 * what factor (Barzilai and Borwein, 1988). */
void inq_substitution_improve(inq_substitution *model, const inq_gradient *gradient)
{
    double step[INQ_BASES][INQ_BASES] = {0}, again = 0, before = 0;
    find_step(model, gradient, step);
    for (uint32_t i = 0; i < INQ_BASES; i++) {
        for (uint32_t j = 0; j < i; j++) {
            again += step[i][j] * model->step[i][j];
            before += model->step[i][j] * model->step[i][j];
        }
    }
    const double stride = before > 0 ? model->stride / fmax(1 - again / before, 0.1) : 1;
    model->stride = fmin(fmax(stride, 1), longest_stride);
    for (uint32_t i = 0; i < INQ_BASES; i++) {
        for (uint32_t j = 0; j < i; j++) {
            const double extra = fmin(fmax((model->stride - 1) * step[i][j], -0.5), 0.5);
            model->step[i][j] = step[i][j];
            model->exchange[i][j] = model->exchange[j][i] =
                fmax(model->exchange[i][j] * exp(step[i][j] + extra), least_exchange);
        }
    }
    decompose(model);
}

/* The share of the gamma distribution with scale 1 that lies below x, by its power series. */
static double gamma_below(double shape, double x)
{
    double sum = 1, term = 1;
    for (uint32_t i = 1; term > 1e-12 * sum; i++) {
        term *= x / (shape + i);
        sum += term;
    }
    return sum * exp(shape * log(x) - x) / tgamma(shape + 1);
}

static double gamma_quantile(double shape, double share)
{
    double low = -200, high = log(2 * shape + 2); /* logarithms */
    while (high - low > 1e-9) {
        const double middle = (low + high) / 2;
        *(gamma_below(shape, exp(middle)) < share ? &low : &high) = middle;
    }
    return exp(low);
}

void inq_gamma_rates(double shape, double rates[INQ_CATEGORIES])
{
    double before = 0;
    for (uint32_t i = 1; i <= INQ_CATEGORIES; i++) {
        const double share = (double)i / INQ_CATEGORIES;
        const double mean = share < 1 ? gamma_below(shape + 1, gamma_quantile(shape, share)) : 1;
        rates[i - 1] = fmax((mean - before) * INQ_CATEGORIES, least_rate);
        before = mean;
    }
}
