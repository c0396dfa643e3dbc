// cuBLAS's product, with the parameters of tiled_matmul.

#include <cublas_v2.h>

cublasStatus_t cublas_matmul(float *c, const float *a, const float *b, int n, cudaStream_t stream)
{
    static cublasHandle_t handle;
    cublasStatus_t status = handle ? CUBLAS_STATUS_SUCCESS : cublasCreate(&handle);
    if (status == CUBLAS_STATUS_SUCCESS)
        status = cublasSetStream(handle, stream);
    if (status != CUBLAS_STATUS_SUCCESS)
        return status;
    // cuBLAS stores by columns, so it sees each matrix transposed: C' = B' A'.
    const float one = 1, zero = 0;
    return cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, b, n, a, n, &zero, c, n);
}
