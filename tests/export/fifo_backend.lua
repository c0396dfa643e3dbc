-- Writes fifo_backend.h, around a shipped backend, into a sandbox as the backend `fifo`.

local fs = require("core.fs")
local inline = require("codegen.inline")
local sized = require("families.queue.sized")

local SHARED = "#define WQ_ITEMS #define WQ_WIDE #define WQ_BACKOFF_NS #define WQ_PATIENCE #define WQ_POOL "
  .. "#define WQ_ACQUIRE #define WQ_RELEASE"
local HAS_RECORDS = { glfq = 1, gwfq = 1, ymc = 1 }

return function(box, backend, item_bytes)
  local omitted = { "templates/platform/device.h", "templates/abi/results.h" }
  local code = inline(("#wavemill insert templates/queue/%s.h\n"):format(backend), omitted)
  box:write("templates/queue/fifo.h", table.concat({
    "#define ITEM_BYTES " .. item_bytes,
    "#define WQ_FIFO_SIZED 1",
    "#define WQ_FIFO_MOST_CAPACITY " .. sized.MOST_CAPACITY,
    "#define WQ_FIFO_MOST_THREADS 65535",
    "#define WQ_FIFO_THREADS_NEED_ROOM 0",
    "#define WQ_FIFO_UNBOUNDED " .. (backend == "ymc" and 1 or 0),
    "#define WQ_FIFO_HAS_RECORDS " .. (HAS_RECORDS[backend] or 0),
    sized.copy(code, SHARED),
    fs.read("tests/export/fifo_backend.h"),
  }, "\n"))
  -- Its cells bound even WFQ-YMC.
  local description = fs.read("templates/queue/" .. backend .. ".lua")
  box:write("templates/queue/fifo.lua", (description:gsub('  reports = { "EMPTY" },\n  unbounded = true,\n', "")))
end
