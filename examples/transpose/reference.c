/* What the kernel must compute. */
void reference(float *out, const float *in, int w, int h)
{
    for (int y = 0; y < h; y++)
        for (int x = 0; x < w; x++)
            out[(long)x * h + y] = in[(long)y * w + x];
}
