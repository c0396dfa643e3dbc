local fs = require("core.fs")
local Kernels = require("support.kernels")
local needs = require("support.needs")

local CASES = assert(fs.read("tests/races/files/cases.cu"))
local MATRIX = [[local blocks, n = {}, %d
for _, run in ipairs({ %s }) do
  blocks[#blocks + 1] = kernel {
    name = "all", file = "all.cu", problem = run[1] .. "/" .. run[3], block = 64, grid = n // 64, races = run[4],
    args = { output("f32", n), input("f32", n, { min = 0, max = 1 }), scratch("i32", 2 * n), i32(n), i32(run[2]),
      i32(run[3]) },
  }
end
return blocks]]

-- Each case's kind and marked lines, and one kernel that holds them all, so that they share a compile.
local cases, calls, number = {}, {}, 0
for line in CASES:gmatch("([^\n]*)\n") do
  local name, kind = line:match("^CASE%(([%w_]+), (.-)%)")
  number = number + 1
  if name then
    cases[#cases + 1] = { name = name, kind = kind, lines = {}, number = #cases + 1 }
    cases[name] = cases[#cases]
    calls[#cases] = ("if (which == %d) %s(out, in, tmp, n, bug, t, b, i);"):format(#cases, name)
  elseif cases[1] and line:find("// !$") then
    table.insert(cases[#cases].lines, "cases.cu:" .. number)
  end
end
-- Only tied inputs make this one race. Each pass notes which process started it.
cases.on_ties = { number = 0 }
local PARENTS = "build/verify/parents"
local KERNEL = [[#include "cases.cu"
#include <stdio.h>
#include <unistd.h>
__device__ void on_ties(const float *in, int *tmp, int bug, int i) {
  if (bug && i > 0 && in[i] == in[0]) tmp[0] = i;
  if (FILE *parents = i == 0 ? fopen("parents", "a") : NULL) fprintf(parents, "%d\n", getppid()), fclose(parents);
}
__global__ void all(float *out, const float *in, int *tmp, int n, int which, int bug) {
  int t = threadIdx.x, b = blockIdx.x, i = b * B + t;
  if (which == 0) on_ties(in, tmp, bug, i);
]] .. table.concat(calls, "\n") .. "}"

local box

-- The report on each of `runs`, such as "same_value/0", starting with the outcome.
local function verify(runs, items, options, races)
  local entries, reports = {}, {}
  for i, run in ipairs(runs) do
    local name, bug = run:match("(.*)/(%d)")
    entries[i] = ("{ %q, %d, %d, %q }"):format(name, cases[name].number, bug, races)
  end
  local result = box:make("-j2 verify " .. (options or ""), MATRIX:format(items, table.concat(entries, ", ")))
  local lines = result.out:gsub("\n  ", "\t")
  for outcome, run, detail in lines:gmatch("([%a ]+): all [^\n]*problem=(%S+)[^\t\n]*([^\n]*)") do
    reports[run] = outcome .. ": " .. detail:sub(2)
  end
  assert(next(reports), result.err)
  return reports, result
end

local function assert_found(case, report)
  assert.matches("^wrong: " .. case.kind, report, case.name .. ": " .. report)
  for _, line in ipairs(case.lines) do
    assert.matches(line .. "%f[%D]", report, case.name .. ": " .. report)
  end
end

describe("the race checker", function()
  setup(function()
    box = Kernels.new()
    box:write("cases.cu", CASES)
    box:write("all.cu", KERNEL)
  end)

  it("finds each planted fault with its lines, and passes each right twin", function()
    local runs, wrong = {}, {}
    for _, case in ipairs(cases) do
      runs[#runs + 1] = case.name .. "/0"
      runs[#runs + 1] = case.kind ~= "right" and case.name .. "/1" or nil
    end
    local reports, result = verify(runs, 256)
    for _, case in ipairs(cases) do
      wrong[case.name] = reports[case.name .. "/0"] ~= "verified: " and reports[case.name .. "/0"] or nil
    end
    assert.same({}, wrong)
    for _, case in ipairs(cases) do
      if case.kind ~= "right" then
        assert_found(case, reports[case.name .. "/1"])
      end
    end
    assert.is_false(result.ok)
    assert.matches("race on s%[%d+%] in shared memory: thread %d+ of block 0 ", reports["read_after_write/1"])
    assert.matches("race on item 0 of total: thread 0 of block 0 writes", reports["device_variable/1"])
    assert.matches("reads item 256 of argument 2, which has 256 items", reports["past_the_input/1"])
  end)

  it("chooses blocks of a large grid, with no alarm or hang, and still reaches the last", function()
    local reports = verify({
      "guides_last_block/0", "guides_last_block/1", "last_block_reads_plainly/1", "past_the_input/1",
      "flag_and_value_in_one_word/0", "barrier_of_atomics/0", "relaxed_flag/0",
    }, 1 << 24, "RACE_SECONDS=1")
    for run, report in pairs(reports) do
      if run:find("/1") then
        assert_found(cases[run:sub(1, -3)], report)
      else
        assert.matches("^verified: not checked for faults in %d+ of its 262144 blocks", report, run .. report)
      end
    end
  end)

  it("says the same when a spare core runs the later passes, and runs none of them twice", function()
    local function check(run, cores)
      box:write(PARENTS, "")
      local report, passes, parents, seen = verify({ run }, 256, "JOBS=" .. cores)[run], 0, 0, {}
      for parent in box:read(PARENTS):gmatch("%d+") do
        passes, parents, seen[parent] = passes + 1, parents + (seen[parent] and 0 or 1), true
      end
      return { report = report, passes = passes, parents = parents }
    end
    local alone = check("on_ties/1", 1)
    assert.matches("^wrong: race on item 0 of argument 3: .* at all.cu:5 ", alone.report)
    assert.same({ 3, 1 }, { alone.passes, alone.parents })
    assert.same({ report = alone.report, passes = 3, parents = 2 }, check("on_ties/1", 2))
    assert.same({ report = "verified: ", passes = 4, parents = 2 }, check("on_ties/0", 2))
  end)

  needs({ "hipcc" }, it, pending)("runs a wave in lock-step for amd", function()
    local runs = { "volatile_warp_sum/1", "read_after_write/1", "device_variable/1", "past_the_input/1" }
    local reports = verify(runs, 256, "PLATFORM=amd ARCH=gfx90a")
    assert.same({ "verified: ", "verified: " }, { reports[runs[1]], reports[runs[2]] })
    assert_found(cases.device_variable, reports[runs[3]])
    assert_found(cases.past_the_input, reports[runs[4]])
    assert_found(cases.read_after_write, verify({ runs[2] }, 256, "PLATFORM=amd ARCH=gfx1030")[runs[2]])
  end)

  it("allows races where the block does, but no bad access", function()
    local reports = verify({ "read_after_write/0", "device_variable/1", "past_the_input/1" }, 256, "", "allowed")
    assert.equal("verified: not checked for races, which are allowed", reports["device_variable/1"])
    assert_found(cases.past_the_input, reports["past_the_input/1"])
  end)
end)
