local Sandbox = require("support.sandbox")

-- A ring of turns. A CAS that always fails reads the turn, and a volatile store passes it on.
local RING = [[
#include <cuda/atomic>
#include "templates/abi/results.h"
typedef unsigned long long count;
struct wq_queue { count ends[2], turns[WQ_CAPACITY]; uint64_t slots[WQ_CAPACITY]; };
__host__ __device__ size_t wq_bytes(unsigned) { return sizeof(wq_queue); }
__device__ void wq_init(wq_queue *, wm_queue_setup) {}
__device__ void wq_inspect(wq_queue *, wm_queue_state *) {}
__device__ wm_result call(wq_queue *queue, unsigned takes, uint64_t *value)
{
    count ticket = atomicAdd(&queue->ends[takes], 0), place = ticket % WQ_CAPACITY, turn = ~0ull;
    cuda::atomic_ref<count>(queue->turns[place]).compare_exchange_strong(turn, 0, ORDERS);
    if (turn != ticket / WQ_CAPACITY * 2 + takes || atomicCAS(&queue->ends[takes], ticket, ticket + 1) != ticket)
        return WM_BUSY;
    takes ? *value = queue->slots[place] : queue->slots[place] = *value;
    cuda::atomic_thread_fence(FENCE);
    *(volatile count *)&queue->turns[place] = turn + 1;
    return WM_OK;
}
__device__ wm_result wq_try_enqueue(wq_queue *queue, uint64_t value) { return call(queue, 0, &value); }
__device__ wm_result wq_try_dequeue(wq_queue *queue, uint64_t *value) { return call(queue, 1, value); }
]]

describe("a user's queue in CUDA C++, on weak memory", function()
  local box = Sandbox.new()

  local function verify(success, failure, fence)
    local orders = ("cuda::memory_order_%s, cuda::memory_order_%s"):format(success, failure)
    box:write("templates/queue/ring.h", (RING:gsub("%u+", { ORDERS = orders, FENCE = "cuda::memory_order_" .. fence })))
    box:write("templates/queue/ring.lua", 'return { language = "cuda", reports = { "BUSY" } }')
    return box:make("verify BACKEND=ring SUITE=churn SCHEDULES=20 MEMORY=weak CFLAGS=-O1").out
  end

  it("passes with its fence, and a CAS that acquires only when it fails", function()
    assert.matches("^linearizable", verify("release", "acquire", "release"))
  end)

  it("fails if the CAS acquires only when it succeeds", function()
    assert.matches("^violation: .*did not see the payload", verify("acquire", "relaxed", "release"))
  end)

  it("fails without its fence", function()
    assert.matches("^violation: .*did not see the payload", verify("release", "acquire", "relaxed"))
  end)
end)
