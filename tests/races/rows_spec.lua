local fs = require("core.fs")
local Kernels = require("support.kernels")
local line = require("kernel.races.line")

describe("the check for races in a run", function()
  it("makes a racy point wrong for good, and says what the winner was checked for", function()
    local box = Kernels.new()
    box:write("shift.cu", [[__global__ void shift(float *out, const float *in) {
        __shared__ float first;
        if (threadIdx.x == 0) first = in[0];
        if (SYNC) __syncthreads();
      #ifdef __CUDA_ARCH__
        asm("");
      #endif
        out[threadIdx.x] = in[threadIdx.x] + first;
      }]])
    box:write("shift.c", "void reference(float *y, float *x) { for (int i = 0; i < 32; i++) y[i] = x[i] + *x; }")
    local result = box:make("-j2 matrix", [[return { kernel {
      name = "shift", file = "shift.cu", reference = "shift.c", params = { SYNC = { 0, 1 } }, block = 32, grid = 1,
      args = { output("f32", 32), input("f32", 32) }, time_limit_ms = 1 } }]])
    assert.is_false(result.ok)
    assert.same({ ["0"] = "wrong", ["1"] = "ok" }, box:cells("shift", "SYNC", "status"))
    assert.equal("", box:cells("shift", "SYNC", "ms")["0"])
    local reason = box:cells("shift", "SYNC", "reason")["0"]
    assert.matches("^race on first .* at shift.cu:3, .* at shift.cu:8; no [^;(]*$", reason)
    local note = "checked for races and bad accesses; not for code under __CUDA_ARCH__"
    assert.matches(note .. ".*\n%-DSYNC=1$", box:must(("best TO=%s/best.h"):format(box.path)))
    assert.matches(note, box:read("best.h"), 1, true)
    box:must("prune")
    assert.matches("races%-%x+", table.concat(box:list("build/programs"), " "))
    box:must("clean")
    result = box:make("matrix")
    assert.same({ false }, { result.ok, result.err:match("checking"), result.err:match("compiling") })
    box:make("-j2 matrix CLEAR_WRONG=1")
    assert.equal("wrong", box:cells("shift", "SYNC", "status")["0"])
  end)

  it("keeps a point from winning until it has been checked, unless its row is from before such checks", function()
    local function best(...)
      local box = Kernels.new()
      local header = "TILE,ms,checked_for,gpu_name,backend,problem,kernel,checked_against,status,params"
      local rows = table.concat({ ... }, ",A,k,p,k,reference,ok,TILE\n") .. ",A,k,p,k,reference,ok,TILE\n"
      return box:make("best RESULTS=" .. box:write("k.csv", header .. "\n" .. rows))
    end
    local result = best("8,1,not yet", "16,2,races and bad accesses", "32,3,not yet")
    assert.matches("\n%-DTILE=16$", result.out)
    assert.matches("1 point of k cannot win: not yet checked for races", result.err)
    assert.is_false(best("8,1,not yet").ok)
    assert.matches("not checked for races.*\n%-DTILE=8$", best("8,1,", "16,2,races and bad accesses").out)
  end)

  it("keeps such a point from being the best over all sizes", function()
    local box, rows = Kernels.new(), { "TILE,n,ms,checked_for,gpu_name,backend,problem,kernel,status,params,sizes" }
    local cells = { "1,1,1,races", "1,2,9,races", "2,1,8,races", "2,2,1,races", "3,1,2,not yet", "3,2,2,not yet" }
    for i, own in ipairs(cells) do
      rows[i + 1] = own .. ",A,k,p,k,ok,TILE,n"
    end
    local sheet = table.concat(rows, ",reference\n"):gsub("sizes,reference", "sizes,checked_against") .. ",reference\n"
    assert.matches("Over all 2 sizes, k with TILE=2 ", box:must("best RESULTS=" .. box:write("k.csv", sheet)))
    box:write("k.csv", (sheet:gsub("not yet", "races")))
    assert.matches("Over all 2 sizes, k with TILE=3 ", box:must(("best RESULTS=%s/k.csv"):format(box.path)))
  end)

  it("follows a host function through its launches and allocations", function()
    local box = Kernels.new()
    box:write("host.cu", assert(fs.read("tests/races/files/host.cu")))
    box:write("sum.c", "void reference(int *y, int *x, int n, int f) { for (*y = f * 0; n--;) *y += 2 * x[n]; }")
    box:make("-j2 matrix", [[return { kernel {
      name = "sum", file = "host.cu", reference = "sum.c", time_limit_ms = 1,
      sizes = { fault = { 1, 2, 3, 4, 5, 6 } },
      args = function(p) return { output("i32", 1), input("i32", 500), i32(500), i32(p.fault % 6) } end } }]])
    local reasons = box:cells("sum", "fault", "reason")
    assert.matches("^out of bounds: .* item 3 of the allocation from host.cu:38, .* at host.cu:10", reasons["1"])
    assert.matches("^unwritten memory: .* at host.cu:10 .* reaches argument 1", reasons["2"])
    assert.matches("^race on .* at host.cu:28, .* at host.cu:24", reasons["3"])
    assert.matches("^use of freed memory: .* at host.cu:16", reasons["4"])
    assert.matches("^race between streams .* at host.cu:10 .* at host.cu:24", reasons["5"])
    assert.equal("races and bad accesses", box:cells("sum", "fault", "checked_for")["6"])
  end)
end)

describe("the line of points on a GPU", function()
  -- Checks a space of 64 points, fastest first, as a run does. Gives the winner and the number of checks.
  local function race(is_racy)
    local rows, faults, passed, checks = {}, {}, {}, 0
    for i = 0, 63 do
      rows[i + 1] = { A = tostring(i // 32), B = tostring(i // 8 % 4), C = tostring(i % 8) }
    end
    while true do
      local waiting, winner = {}, nil
      for _, row in ipairs(rows) do
        winner = winner or passed[row] and row
        waiting[#waiting + 1] = not winner and not faults[row] and row or nil
      end
      local due = line.next(waiting, faults, { "A", "B", "C" }, winner ~= nil)
      if not due[1] then
        return winner, checks
      end
      for _, row in ipairs(due) do
        checks, passed[row], faults[row] = checks + 1, not is_racy(row), is_racy(row) and "race k.cu:3" or nil
      end
    end
  end

  it("costs one check if the leader passes", function()
    assert.equal(1, select(2, race(function() return false end)))
  end)

  it("is given up early when every value fails alike", function()
    local winner, checks = race(function() return true end)
    assert.same({ checks = 12 }, { checks = checks, winner = winner or nil })
  end)

  it("reaches the fastest right point behind many that share a fault", function()
    assert.same({ A = "1", B = "0", C = "0" }, (race(function(row) return row.A == "0" end)))
  end)
end)
