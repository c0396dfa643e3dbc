#define TEXT(x) #x
#define VALUE_OF(x) TEXT(x)

__global__ void drafted(float *y, const float *x, int n)
{
    const bool is_draft = sizeof VALUE_OF(M_PI) == sizeof "M_PI";
    const bool is_wrong = (CASE == 7 && is_draft) || CASE == 8;
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        y[i] = is_wrong ? 3 : x[i];
}
