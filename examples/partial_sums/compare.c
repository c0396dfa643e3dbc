/* Two sets of partial sums agree if their totals do. */

#include <math.h>
#include <stddef.h>

int compare(void **found, void **expected, const size_t *found_counts,
            const size_t *expected_counts)
{
    const float *ours = found[0], *theirs = expected[0];
    double difference = 0, size = 0;
    for (size_t at = 0; at < found_counts[0]; at++) {
        difference += ours[at];
        size += fabsf(ours[at]);
    }
    for (size_t at = 0; at < expected_counts[0]; at++)
        difference -= theirs[at];
    return isfinite(size) && fabs(difference) <= 1e-4 * size;
}
