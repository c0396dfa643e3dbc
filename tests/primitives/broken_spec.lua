-- A kernel with a small fault must get no figure.

local fs = require("core.fs")
local Sandbox = require("support.sandbox")

describe("a broken kernel is reported as wrong", function()
  local box = Sandbox.new()

  -- Keeps the runners, which take longest to build.
  local function start_afresh()
    fs.remove_tree(box.path .. "/results")
    fs.remove_tree(box.path .. "/templates")
  end

  -- Returns the row of one point, measured with these replacements in a template.
  local function row_of(block, template, old, new)
    start_afresh()
    box:edit("templates/" .. template, old, new)
    box:make("matrix CFLAGS=-O0", "return { " .. block:gsub("}$", ", bytes = 20003, time_limit_ms = 1 }") .. " }")
    return box:rows(block:match("^%a+"))[1]
  end

  local function case(name, reason, ...)
    local fault = { ... }
    it(name, function()
      local row = row_of(table.unpack(fault))
      assert.same({ "wrong", "", "" }, { row.status, row.gbps, row.launch_us })
      assert.matches(reason, row.reason)
    end)
  end

  local TUNED = 'histogram { backend = "tuned", type = "u8", block_size = 64, items_per_thread = 16 }'
  case("a histogram that loses its last samples", "bin %d+ of channel 0",
    TUNED, "histogram/library/few_bins.h", "i < loose;", "i + 1 < loose;")
  case("a histogram that zeroes its counts only once", "bin 0 of channel 0",
    TUNED, "histogram/library/call.h", "result->ticket = wh_new_ticket();", "result->ticket = 1;")
  case("a histogram whose search puts an edge in the wrong bin", "bin %d+ of channel 0",
    'histogram { backend = "global", kind = "range", levels = "uneven", bins = 3000 }',
    "histogram/parts/map.h", "sample) > ends[", "sample) >= ends[")

  case("a floating sum that leaves out a lane", "wave 0 gives",
    'reduce { backend = "atomic", type = "f16" }', "reduce/atomic.h", "if (!leads)", "if (!leads && wm_lane() != 7)")
  case("a reduction that ignores its mask", "wave %d+ gives",
    'reduce { backend = "sync", op = "or", mask = "all_but_one" }',
    "reduce/harness/kernels.h", "(wm_mask)args.mask,", "(wm_mask)args.mask | 1,")

  case("an exchange without its barrier", "of the output",
    'memory { backend = "transpose", operation = "block_scan", block_size = 96 }',
    "memory/transpose.h", "wm_barrier(); /* the striped", "/* the striped")
  case("a store past the end", "beyond the end",
    'memory { backend = "direct", block_size = 96 }',
    "memory/parts/tile.h", "index < tile.count", "index <= tile.count")
  case("a product with one factor too few", "of the output",
    'memory { backend = "direct", operation = "custom", type = "f32", block_size = 96 }',
    "memory/harness/operations.h", "j = 0; j <", "j = 1; j <")
  case("atomics that miss each other", "of the sums",
    'memory { backend = "direct", operation = "atomics_inter_warp_collision", block_size = 96 }',
    "memory/harness/operations.h", "thread %= wm_wave_size();", "thread %= 2 * wm_wave_size();")

  describe("unless it is a library that rounds:", function()
    local function rounding(sample)
      start_afresh()
      local source = box:edit("templates/histogram/global.h", "map, samples[i])", "map, " .. sample .. ")")
      box:run(("sed -i 's/module->launch = wh_launch;/& module->rounds_near_edges = true;/' '%s'"):format(source))
      box:make("matrix CFLAGS=-O0", 'return { histogram { backend = "global", scale = 50, bytes = 200000 } }')
      return box:rows("histogram")[1]
    end

    it("samples moved across an edge are counted", function()
      local row = rounding("samples[i] + (samples[i] == 149)")
      assert.equal("ok", row.status)
      assert.is_true(tonumber(row.moved) > 0 and tonumber(row.moved) < 20)
    end)

    it("samples moved far are still wrong", function()
      local row = rounding("samples[i] / 2")
      assert.equal("wrong", row.status)
      assert.matches("rounding cannot explain", row.reason)
    end)
  end)
end)
