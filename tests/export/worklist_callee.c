/* Needs more registers than a worklist's launch bounds allow. */
__device__ unsigned churn(unsigned seed, unsigned rounds)
{
    enum { WORDS = 100 };
    unsigned state[WORDS], sum = 0;
#pragma unroll
    for (unsigned i = 0; i < WORDS; i++)
        state[i] = seed * (2 * i + 1) ^ i;
    while (rounds--) {
#pragma unroll
        for (unsigned i = 0; i < WORDS; i++)
            state[i] = state[i] * state[(i + 13) % WORDS] + 1;
    }
#pragma unroll
    for (unsigned i = 0; i < WORDS; i++)
        sum += state[i];
    return sum;
}
