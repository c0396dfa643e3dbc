/* What STARTER must compute. It takes the same arguments. */
void reference(float *y, const float *x, float a, int n)
{
    for (int i = 0; i < n; i++)
        y[i] = a * x[i] + y[i];
}
