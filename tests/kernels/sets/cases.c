#include "cases.h"

#include <math.h>

void reference(float *y, const float *x, const float *z, int which, int bug)
{
    static const double BINS[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    (void)bug;
    for (int row = 0; row < ROWS; row++, y += COLUMNS, x += COLUMNS, z += COLUMNS) {
        double sum = 0, spread = 0, products = 0, exps = 0, logs = 0;
        int at = 0;
        for (int i = 0; i < COLUMNS; i++) {
            sum += x[i];
            products += (double)x[i] * z[i];
            logs += log((double)x[i]);
            at = x[i] > x[at] ? i : at;
        }
        for (int i = 0; i < COLUMNS; i++) {
            spread += pow(x[i] - sum / COLUMNS, 2) / COLUMNS;
            exps += exp((double)x[i] - x[at]);
        }
        for (int i = 0; i < COLUMNS; i++) {
            double v = x[i], inner = 0.7978845608 * (v + 0.044715 * v * v * v);
            const double results[] = {
                [masked] = i % 16 ? -1e9 : v * 1e-7,
                [softmax] = exp(v - x[at]) / exps,
                [mean] = sum / COLUMNS * 1e-6,
                [greatest] = x[at],
                [first_greatest] = at,
                [dot] = products,
                [gelu] = v / (1 + exp(-2 * inner)),
                [softplus] = log1p(exp(v)),
                [one_less_cosine] = 2 * pow(sin(v / 2), 2),
                [variance] = spread,
                [layer_norm] = (v - sum / COLUMNS) / sqrt(spread + 1e-5),
                [flushed] = v * 1e-37,
                [quotient] = v / z[i],
                /* It crashes on inputs outside the default range. */
                [binned] = which != binned ? 0
                                           : *(fabs(v) <= 1 ? &BINS[(int)((x[i] + 1) * 4)]
                                                            : (volatile double *)8),
                [log_sum] = logs,
                [none_above] = v > 5000,
            };
            y[i] = (float)results[which];
        }
    }
}
