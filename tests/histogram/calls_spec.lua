-- The library's full form, on the cpu platform. tests/compilers builds the same program for GPUs.

local Sandbox = require("support.sandbox")
local shell = require("core.shell")
local streaming = require("matrix.streaming")

local SOURCES = "tests/histogram/calls.c " .. require("histogram.cpu_sources")

describe("every form of request gives the counts of a plain loop", function()
  for _, case in ipairs({ { "i32", 1, 1, 64 }, { "u8", 4, 3, 64 }, { "bf16", 3, 3, 100 }, { "u64", 3, 2, 32 } }) do
    local type, channels, active, block_size = table.unpack(case)
    it(("for %s in %d of %d channels"):format(type, active, channels), function()
      local box, constants = Sandbox.new(), streaming.type_constants(type)
      local program = shell.quote(box.path .. "/calls")
      local macros = ("-DWT_BITS_TYPE=%s -DWT_BYTES=%d -DWT_SIGNED=%d -DWT_FLOAT=%d -DWT_BFLOAT=%d"):format(
        constants.type_bits, constants.type_bytes, constants.type_signed, constants.type_float,
        constants.type_bfloat or 0)
        .. (" -DWH_CHANNELS=%d -DWH_ACTIVE=%d -DWH_BLOCK_SIZE=%d -DWH_ITEMS=8"):format(channels, active, block_size)
      local result = box:run(("cc -O1 -fno-strict-aliasing -D_GNU_SOURCE -I. %s %s -pthread -lm -o %s && %s %s"):format(
        macros, SOURCES, program, program, os.getenv("CALL_CASES") or channels == 1 and 64 or 24))
      assert(result.ok, result.out .. result.err)
      assert.matches("cases are right", result.out)
    end)
  end
end)
