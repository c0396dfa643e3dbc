// One thread a row. Each case is right as written, though not as the reference writes it, unless `bug` is set.
#include "cases.h"
#include <cuda_bf16.h>

template <class T> __device__ void run(T *y, const T *x, const T *z, int which, int bug)
{
    int row = threadIdx.x;
    y += row * COLUMNS, x += row * COLUMNS, z += row * COLUMNS;
    float sum = 0, squares = 0, products = 0, most = bug && which == greatest ? 0.0f : (float)x[0], exps = 0, logs = 0;
    int at = 0, end = bug && which == mean && row == ROWS - 1 ? COLUMNS - 1 : COLUMNS;
    for (int i = end - 1; i >= 0; i--) {
        float v = x[i];
        sum += v, squares += v * v, products = fmaf(v, z[i], products), logs += bug && i ? 0 : logf(v);
        if (bug ? v > most : v >= most)
            most = v, at = i;
    }
    most = bug && which == softmax ? 0 : most;
    for (int i = 0; i < COLUMNS; i++)
        exps += __expf((float)x[i] - most);
    float middle = sum / COLUMNS, spread = squares / COLUMNS - middle * middle, off = bug ? 1.03f : 1;
    for (int i = 0; i < COLUMNS; i++) {
        float v = x[i], r = 0;
        switch (which) {
        case masked: r = i % 16 ? -1e9f : bug ? 0 : v * 1e-7f; break;
        case softmax: r = __expf(v - most) / exps; break;
        case mean: r = middle * 1e-6f; break;
        case greatest: r = most; break;
        case first_greatest: r = at; break;
        case dot: r = products * (bug ? 1.001f : 1); break;
        case gelu: r = 0.5f * v * (1 + tanhf(0.7978845608f * (v + 0.044715f * v * v * v))); break;
        case softplus: r = v > 20 ? v : logf(1 + expf(v)); break;
        case one_less_cosine: r = 1 - cosf(v); break;
        case variance: r = bug ? 0 : spread; break;
        case layer_norm: r = (v - middle) * rsqrtf(fmaxf(spread, 0) + 1e-5f); break;
        case flushed: r = fabsf(v * 1e-37f) < 1.17549435e-38f ? 0 : v * 1e-37f; break;
        case quotient: r = v * (1 / (float)z[i]); break;
        case binned: r = (int)fminf(fmaxf((v + 1) * 4, 0), 7); break;
        case log_sum: r = logs; break;
        case none_above: r = !bug && v > 5000; break;
        case fifth_power: r = v * v * v * v * v * off; break;
        case axpy: r = (float)T(v * 0.7f) + (float)z[i]; break;
        case rms: r = v * rsqrtf(squares / COLUMNS + 1e-5f) * off; break;
        }
        y[i] = r;
    }
}

__global__ void single(float *y, const float *x, const float *z, int which, int bug) { run(y, x, z, which, bug); }
__global__ void brain(__nv_bfloat16 *y, const __nv_bfloat16 *x, const __nv_bfloat16 *z, int which, int bug)
{
    run(y, x, z, which, bug);
}
