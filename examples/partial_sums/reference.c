/* Puts the whole sum in the first item. The others start as zeros. */
void reference(float *sums, const float *x, int n)
{
    double sum = 0;
    for (int at = 0; at < n; at++)
        sum += x[at];
    sums[0] = (float)sum;
}
