local Toy = require("support.toy")

describe("the row that is shown", function()
  local ONE, TWO = Toy.block('backend = "one"'), Toy.block('backend = "one", n = { 1, 2 }')
  local RUNNER = "tests/farm/toy/runners/toy/point.c"

  -- A box whose points are wrong while `condition` holds.
  local function wrong_if(condition)
    local box = Toy.new()
    box:edit(RUNNER, 'wm_is("fault", "wrong")', condition, "runners/toy/point.c")
    return box
  end

  local function import(box, score, started_at)
    local line = "%s,one,1,none,0,1,1,cpu,ok,%s,%s"
    line = line:format(box:cells("gpu_name")[1]:gsub(".*", '"%0"'), score, started_at)
    local header = "gpu_name,backend,size,fault,ms,input,n,platform,status,score,started_at\n"
    return box:must("import FILE=" .. box:write("in.csv", header .. line .. "\n"))
  end

  it("is that of the present flags, also for points that the run leaves out", function()
    local box = wrong_if("answer == 1")
    box:write("templates/toy/one.h", "#ifndef FIX\n#define FIX 1\n#endif\nstatic int toy_answer(void) { return FIX; }")
    assert.is_false(box:make("matrix", TWO).ok)
    box:must("-j2 matrix CFLAGS=-DFIX=2")
    assert.same({ "ok", "ok" }, box:cells("status"))
    assert.is_false(box:make("matrix ONLY=n=1").ok)
    assert.same({ { "wrong", "wrong" }, 4 }, { box:cells("status"), #box:log() })
    assert.matches("no current, successful row", box:make("best").err)

    import(box, 9, 1)
    assert.same({ "wrong", "wrong" }, box:cells("status"))
  end)

  it("is that of the present runner, and is stale from the moment of an edit", function()
    local box = wrong_if("true")
    local first = box:read("runners/toy/point.c")
    box:make("matrix", ONE)
    box:edit(RUNNER, "answer + 0.5", "answer + 7.0", "runners/toy/point.c")
    assert.matches("8.00", box:must("matrix best"))
    box:write("runners/toy/point.c", first)
    assert.matches("left out 1 stale row", box:make("best").err)
    box:make("matrix")
    assert.same({ { "wrong 0" }, 2 }, { box:cells("status", "stale"), #box:log() })
  end)

  it("is stale for `best` once a header outside the tree changes, but not where that header is unknown", function()
    local box = Toy.new()
    local header = box:write("../outside/answer.h", "#define ANSWER 3\n")
    box:write("templates/toy/one.h", "#include <answer.h>\nstatic int toy_answer(void) { return ANSWER; }\n")
    box:must("-j2 matrix best CFLAGS=-I" .. header:match("(.*)/"), ONE)
    box:must("clean")
    box:write("../outside/answer.h", "#define ANSWER 4\n")
    assert.matches("left out 1 stale row", box:make("best").err)
    os.remove(header)
    assert.matches("3.50", box:must("best"))
  end)

  it("stays wrong through RETRY, FORCE and RUN_UNDER, until it is cleared", function()
    local box = wrong_if("earlier == 0")
    box:make("matrix", ONE)
    for passed, setting in ipairs({ "RETRY=1", "FORCE=1", "RUN_UNDER=env" }) do
      local result = box:make("matrix " .. setting)
      assert.is_false(result.ok)
      assert.matches("CLEAR_WRONG=1", result.out)
      assert.matches(("^wrong  asked to be %%(intermittent: %d other"):format(passed),
        box:cells("status", "score", "reason")[1])
    end
    box:must("matrix CLEAR_WRONG=1")
    box:must("matrix")
    assert.matches("^ok 1.5 an earlier run was wrong", box:cells("status", "score", "reason")[1])

    os.remove(box.path .. "/toy.log")
    box:make("matrix FORCE=1")
    assert.is_false(box:make("matrix RETRY=1").ok)
  end)

  it("is not wrong for ever if clearing finds it wrong again", function()
    local box = wrong_if("earlier < 2")
    box:make("matrix", ONE)
    assert.is_false(box:make("matrix CLEAR_WRONG=1").ok)
    assert.is_false(box:make("matrix RETRY=1").ok)
    box:must("matrix CLEAR_WRONG=1")
  end)

  it("is measured here rather than imported, whatever the date", function()
    local box = Toy.new()
    box:must("matrix", ONE)
    import(box, 9, 4000000000)
    assert.same({ "1.5 0" }, box:cells("score", "imported"))
    box:shell('rm "$box/templates/toy/one.h"')
    import(box, 8, "")
    assert.same({ "8 1" }, box:cells("score", "imported"))
  end)

  it("says when it was taken under RUN_UNDER, and never stands in for an ordinary one", function()
    local box = Toy.new()
    assert.matches("disturbed: run under env", box:must("matrix best RUN_UNDER=env", ONE))
    assert.matches("1 of 1 points to do", box:make("matrix").err)
    assert.same({ "" }, box:cells("disturbed"))
  end)
end)
