local Sandbox = require("support.sandbox")
local shell = require("core.shell")

describe("make export of a primitive", function()
  local box = Sandbox.new()
  local to = " TO=" .. shell.quote(box.path .. "/h.h")

  it("writes the histogram whole, under the user's prefix, with the samples' own type", function()
    box:must("export FAMILY=histogram TYPE=f32 NAME=h" .. to)
    local header = box:read("h.h")
    assert.matches("int h_even(const float *samples, size_t count, uint32_t *counts", header, 1, true)
    assert.matches("#define H_SAMPLE float\n", header, 1, true)
    assert.is_nil(header:find('#include "') or header:find("%f[%w_][wW][hHtT]_") or header:find("%f[%w_]wm_"))
  end)

  it("refuses backends that are no library", function()
    assert.matches("only tuned", box:make("export FAMILY=histogram BACKEND=global" .. to).err)
    assert.matches("one group", box:make("export FAMILY=reduce BACKEND=atomic" .. to).err)
    assert.matches("bitwise", box:make("export FAMILY=reduce OP=xor TYPE=f32" .. to).err)
  end)

  it("is a line that make best prints, and that works, unless the winner cannot be exported", function()
    local printed = box:must("matrix best CFLAGS=-O0", [[return {
      histogram { backend = "tuned", type = "u8", block_size = 64, bytes = 999, time_limit_ms = 1 },
      histogram { backend = "global", type = "u8", bins = 7, bytes = 999, time_limit_ms = 1 },
      reduce { backend = "sync", op = "max", bytes = 999, time_limit_ms = 1 },
    }]])
    local summaries = {}
    for arguments in printed:gmatch("\nmake (export [^\n]*) TO=") do
      summaries[#summaries + 1] = box:must(arguments .. to):match(", ([^,]*)$")
    end
    assert.same({ "for u8 samples", "the max of i32 values" }, summaries)
  end)
end)
