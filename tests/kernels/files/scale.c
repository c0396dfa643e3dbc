void reference(float *values, float by)
{
    for (int i = 0; i < 256; i += 2) {
        float first = values[i];
        values[i] = by * values[i + 1] + 1;
        values[i + 1] = by * first + 1;
    }
}
