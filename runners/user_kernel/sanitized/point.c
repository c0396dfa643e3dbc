/* One launch of a point on NVIDIA, for compute-sanitizer. Its buffers have no guard zones and its outputs
 * are not filled, since either would hide a fault from the tool. */
#include <cuda_runtime_api.h>

#include "runners/common/point.h"
#include "runners/user_kernel/contents.h"
#include "runners/user_kernel/operation.h"

void wm_run_point(void)
{
    const wk_variant noise = {0};
    wk_operation *operation = wk_operation_open("");
    const wk_operands *all = operation->operands;
    char *buffers[WK_MAX_OPERANDS] = {0};
    for (unsigned i = 0; i < all->count; i++) {
        const wk_operand *operand = &all->list[i];
        if (!wk_is_buffer(operand))
            continue;
        if (cudaMalloc((void **)&buffers[i], operand->bytes) != cudaSuccess)
            wm_skip("the device has no room for %s", wk_name_of(operand).text);
        if (wk_is_zeroed(operand))
            wm_device_fill(buffers[i], 0, operand->bytes);
        else if (operand->role != WK_OUTPUT)
            wm_upload(buffers[i], wk_content(all, operand, noise), operand->bytes);
    }
    wk_set_constants(operation, noise);
    wm_device_wait();
    wk_launch_on(operation, buffers);
}
