"""wavemill.tune: writes a matrix from Python's values and functions, and runs the same commands as `make`."""
