/* The cases of sets_spec.lua, each over ROWS rows of COLUMNS items. */
enum { ROWS = 16, COLUMNS = 1000, N = ROWS * COLUMNS };
enum {
    masked,
    softmax,
    mean,
    greatest,
    first_greatest,
    dot,
    gelu,
    softplus,
    one_less_cosine,
    variance,
    layer_norm,
    flushed,
    quotient,
    binned,
    log_sum,
    none_above,
    fifth_power,
    axpy,
    rms,
};
