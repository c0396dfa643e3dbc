/* What the kernel must compute. */
void reference(float *largest, const float *x, int rows, int columns)
{
    for (int row = 0; row < rows; row++, x += columns) {
        largest[row] = x[0];
        for (int column = 1; column < columns; column++)
            if (x[column] > largest[row])
                largest[row] = x[column];
    }
}
