void reference(int *out, const int *in, int zero)
{
    for (int i = 0; i < 128; i++)
        out[i] = in[i % 64] + zero;
}
