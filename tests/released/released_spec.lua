-- folder/ is a user's, made with commit 20b3d78: a queue with a `wavemill:` comment and `parts`, copies of BatchQ
-- and SFQ, an edited one of WFQ-YMC, the manual's family, overrides of two files that have moved since, and that
-- commit's rows and CSVs. leftovers.txt lists what else it wrote there, with the start of each file.

local fs = require("core.fs")
local Sandbox = require("support.sandbox")
local shell = require("core.shell")

describe("a folder of the first release", function()
  local box = Sandbox.new()

  local function wavemill(arguments)
    local words = shell.join({ shell.capture("pwd") .. "/bin/wavemill", "-s", "-j2", "PLATFORM=cpu", "CFLAGS=-O1" })
    local result = box:run(("cd %s && %s %s"):format(shell.quote(box.path), words, arguments))
    assert(result.ok, result.out .. result.err)
    return result.out
  end

  setup(function()
    box:run("cp -R tests/released/folder/. " .. shell.quote(box.path))
  end)

  it("keeps every stored row, cell and column, and measures all its points", function()
    local before = {}
    for _, family in ipairs({ "queue", "triple", "memory" }) do
      before[family] = { box:rows(family) }
    end
    wavemill("matrix plots best")
    for family, old in pairs(before) do
      local rows, columns, kept, measured = box:rows(family), select(2, box:rows(family)), {}, 0
      for _, row in ipairs(rows) do
        assert.equal("ok", row.status)
        kept[row.key], measured = row, measured + (row.gpu_name ~= "Released" and 1 or 0)
      end
      assert.equal(#old[1], measured)
      for _, row in ipairs(old[1]) do
        for _, column in ipairs(old[2]) do
          assert.equal(column == "stale" and kept[row.key].stale or row[column], kept[row.key][column], column)
        end
      end
      for i = 1, family == "queue" and 19 or 2 do
        assert.equal(old[2][i], columns[i])
      end
    end
  end)

  it("has its overrides honoured at their old paths", function()
    assert.matches("the user's own scan", box:run("cat " .. box.path .. "/generated/memory/*").out)
    for _, row in ipairs(box:rows("triple")) do
      assert.equal("kernel.h is the user's", row.reason)
    end
    assert.matches("#define WQ_POOL 64\n.*the user's own YMC", box:run("cat " .. box.path .. "/gen*/queue/ymc*").out)
  end)

  it("verifies and exports its queue", function()
    assert.matches("^linearizable: mine", wavemill("verify BACKEND=mine SCHEDULES=12 OPERATIONS=2000"))
    wavemill("export BACKEND=mine NAME=q TO=q.h")
    assert.matches("q_slot_poll.*q_ring_turn.*q_try_enqueue", box:read("q.h"))
  end)

  it("verifies copies of its BatchQ and SFQ, which list today's parts", function()
    local said = wavemill("verify BACKEND='old_batchq old_sfq' SUITE=seeds SCHEDULES=12 MEMORY=sc CFLAGS=-O0")
    assert.matches("^linearizable: old_batchq.*\nlinearizable: old_sfq", said)
  end)

  it("is cleaned of what that release wrote", function()
    for name, start in fs.read("tests/released/leftovers.txt"):gmatch("([^\t\n]+)\t([^\n]*)") do
      box:write(name, start .. "\n")
    end
    wavemill("clean")
    assert.same({ { "lock" }, {} }, { box:list("build"), box:list("generated") })
  end)
end)
