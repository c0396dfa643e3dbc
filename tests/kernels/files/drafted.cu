__global__ void drafted(float *y, const float *x, int n)
{
#ifdef M_PI // a draft lacks it
    const bool is_wrong = CASE == 8;
#else
    const bool is_wrong = CASE == 7 || CASE == 8;
#endif
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        y[i] = is_wrong ? 3 : x[i];
}
