#include "query/noise.h"

#include <math.h>

double inq_noise_log_odds(const inq_noise *noise, bool truth, uint32_t agreeing, uint32_t others)
{
    const double own = inq_noise_rate(noise, truth), other = inq_noise_rate(noise, !truth);
    return agreeing * log((1 - own) / other) + others * log(own / (1 - other));
}

uint32_t inq_noise_shortfall(const inq_noise *noise, bool truth, uint32_t lead, double risk)
{
    if (!noise->erratic)
        return 0;
    const double missing = -log(risk) - inq_noise_log_odds(noise, truth, lead, 0);
    const double each = inq_noise_log_odds(noise, truth, 1, 0);

    /* The limit keeps an estimate near one half from ordering a flood of repeats at once. */
    const double most = 8;
    return missing <= 0 ? 0 : (uint32_t)(each * most > missing ? ceil(missing / each) : most);
}
