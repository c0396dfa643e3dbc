-- sets/cases.cu has a right and a wrong form of each case, which two scalars choose, so one compile serves all.

local fs = require("core.fs")
local Kernels = require("support.kernels")

local NUMBERS = {}
for name in fs.read("tests/kernels/sets/cases.h"):gmatch("\n    ([%l_]+),") do
  NUMBERS[#NUMBERS + 1], NUMBERS[name] = name, #NUMBERS
end

-- A case's name, whether it has its bug, what its row says, and more for the block and its first input.
local CASES = {
  { "masked", 0, "^ok" },
  { "masked", 1, "^wrong .* is 0, .* 1008 of 16000 items are wrong" },
  { "softmax", 0, "^ok .*noise positive negative large mixed ties sparse$" },
  { "softmax", 1, "^wrong .*nan.* on the large inputs.* give their range" },
  { "softmax", 1, "^ok", input = "min = -5, max = 5" },
  { "softmax", 1, "^ok .* noise ties$", block = 'input_sets = "ties"' },
  { "mean", 0, "^ok", input = "min = 0, max = 1" },
  { "mean", 1, "^wrong .* on the sparse inputs", input = "min = 0, max = 1", block = "tolerance = 5e-3" },
  { "greatest", 1, "^wrong .* is 0, .* on the negative inputs" },
  { "first_greatest", 0, "^ok" },
  { "first_greatest", 1, "^wrong .* on the ties inputs" },
  { "dot", 0, "^ok" },
  { "dot", 1, "^wrong .* on the noise inputs.* tolerance = 0.002 would accept that" },
  { "dot", 1, "^ok", block = "tolerance = 0.002" },
  { "gelu", 0, "^ok" },
  { "softplus", 0, "^ok" },
  { "one_less_cosine", 0, "^ok" },
  { "variance", 0, "^ok" },
  { "variance", 1, "^wrong .* is 0, ", input = "min = 1000, max = 1001" },
  { "layer_norm", 0, "^ok" },
  { "layer_norm", 0, "^ok", input = "min = 0.1, max = 0.9" },
  { "flushed", 0, "^ok" },
  { "quotient", 0, "^ok" },
  { "binned", 0, "^ok .* noise positive negative ties sparse$" },
  { "log_sum", 0, "^ok reference  positive$" },
  { "log_sum", 1, "^wrong .* not %-?nan" },
  { "none_above", 1, "^ok nothing unchecked, since the expected result is one value" },
  { "none_above", 1, "^wrong ", input = "min = 0, max = 9000" },
  { "fifth_power", 0, "^ok" },
  { "fifth_power", 1, "^wrong .* too large, by 3%% on average" },
  { "axpy", 0, "^ok" },
  { "rms", 0, "^ok" },
  { "rms", 1, "^wrong .* on the noise inputs" },
}

describe("the input sets and the tolerance", function()
  local outcomes = {}

  setup(function()
    local box, blocks = Kernels.new(), {}
    box:shell('cp tests/kernels/sets/* "$box"')
    for i, case in ipairs(CASES) do
      local is_brain = NUMBERS[case[1]] >= NUMBERS.fifth_power
      blocks[i] = ([[kernel { name = "NAME", file = "cases.cu", reference = "%s", problem = "%d", block = 16, grid = 1,
        args = { output("T", 16000), input("T", 16000, { %s }), input("T", 16000), i32(%d), i32(%d) },
        cache = "warm", time_limit_ms = 1, %s }]]):format(is_brain and "cases.py" or "cases.c", i, case.input or "",
        NUMBERS[case[1]], case[2], case.block or ""):gsub("NAME", is_brain and "brain" or "single")
        :gsub('"T"', is_brain and '"bf16"' or '"f32"')
    end
    local result = box:make("-j2 matrix", "return { " .. table.concat(blocks, ",\n") .. " }")
    assert.matches("points failed", result.out .. result.err)
    for _, name in ipairs({ "single", "brain" }) do
      for _, row in ipairs(box:rows(name)) do
        local cells = { row.status, row.checked_against, row.reason, row.input_sets }
        outcomes[tonumber(row.problem)] = table.concat(cells, " ")
      end
    end
  end)

  for i, case in ipairs(CASES) do
    local name = ("%s%s %s %s"):format(case[1], case[2] == 1 and ", bugged" or "", case.input or "", case.block or "")
    it("judge " .. name, function()
      assert.matches(case[3], outcomes[i])
    end)
  end
end)
