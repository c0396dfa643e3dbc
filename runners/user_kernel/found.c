#include "runners/user_kernel/found.h"

#include "runners/common/device.h"
#include "runners/user_kernel/contents.h"

static wk_outputs *download(const wk_found *found, wk_outputs *outputs)
{
    for (unsigned i = 0; i < found->operands->result_count; i++)
        wm_download(wk_result_in(outputs, i), wk_result_on_device(found, i),
                    found->operands->results[i]->bytes);
    return outputs;
}

const wk_outputs *wk_fetch(wk_found *found)
{
    if (!found->fetched)
        found->fetched = download(found, wk_room_for_found(found->operands));
    return found->fetched;
}

wk_outputs *wk_fetch_to_keep(wk_found found)
{
    return download(&found, wk_outputs_new(found.operands));
}
