/* What the kernels must compute. */
void reference(float *out, const float *in, int n)
{
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++)
            out[x * n + y] = in[y * n + x];
}
