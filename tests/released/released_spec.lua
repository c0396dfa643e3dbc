-- first/ is a user's folder with the rows and CSVs of commit 20b3d78, a queue with a `wavemill:` comment and
-- `parts`, and the manual's family. second/ has a kernel's rows, parameters, trials and reads of commit 41704e1.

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
    box:run("cp -R tests/released/first/. " .. shell.quote(box.path))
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

  it("verifies and exports its queue", function()
    assert.matches("^linearizable: mine", wavemill("verify BACKEND=mine SCHEDULES=12 OPERATIONS=2000"))
    wavemill("export BACKEND=mine NAME=q TO=q.h")
    assert.matches("MY_PART.*q_ring_turn.*q_try_enqueue", box:read("q.h"))
  end)

  it("is warned of an override that replaces nothing and that nothing uses", function()
    local function warnings()
      return box:make("check-matrix", box:read("gen/matrix.lua")).err
    end
    assert.equal("", warnings())
    box:write("templates/memory/parts/scan.h", "")
    box:write("templates/queue/my/helper.h", "")
    box:write("templates/queue/my/part.h", '#include "helper.h"\n')
    assert.matches("^[^\n]*/templates/memory/parts/scan.h overrides no file of wavemill's[^\n]*\n$", warnings())
  end)
end)

describe("a folder of the second release", function()
  it("keeps every cell of a kernel's rows, and the order of its columns, beside new rows", function()
    local box = Sandbox.new()
    box:shell('cp -R tests/released/second/. "$box"')
    local old, old_columns = box:rows("twice")
    assert.matches("\n%-DBLOCK=64 %-DFAULT=0", box:must("best RESULTS=" .. box.path .. "/results"))
    box:must("-j2 matrix ONLY='backend=alone FAULT=0' CFLAGS=-O0", box:read("matrix.lua"))
    local rows, columns = box:rows("twice")
    local kept = {}
    for _, row in ipairs(rows) do
      kept[row.key] = row
    end
    assert.same({ 5, "BLOCK", "FAULT" }, { #rows, columns[3], columns[4] })
    for _, row in ipairs(old) do
      -- That release worked out a peer's reason as it wrote the CSV, and not for a stale row.
      row.stale, row.reason = "1", ""
      for _, column in ipairs(old_columns) do
        assert.equal(row[column], kept[row.key][column], column)
      end
    end
  end)
end)
