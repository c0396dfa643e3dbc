local sheets = require("support.sheets")
local Toy = require("support.toy")

describe("a setting on the command line", function()
  local box = Toy.cold()

  local function export(more)
    return box:make(("export BACKEND=sfq TO=%s/q.h %s"):format(box.path, more))
  end

  it("is refused if it is a near miss of a known one, before anything is written", function()
    local slips = { CAPACTY = "CAPACITY", capacity = "CAPACITY", BLOCKSIZE = "BLOCK_SIZE", NMAE = "NAME" }
    for typed, meant in pairs(slips) do
      assert.matches(("unknown setting %s=; did you mean %s="):format(typed, meant), export(typed .. "=64").err)
    end
    assert.matches("did you mean REPEAT", box:make("-j matrix REPEATS=3").err)
    assert.matches("did you mean prefix", box:make("install PREFIX=a DESTDIR=" .. box.path).err)
    assert.same({ "gen", "runners", "templates" }, box:list("."))
  end)

  it("gets a warning if it is unknown", function()
    local result = export("COLOUR=red CPPFLAGS=-Dx")
    assert.is_true(result.ok)
    assert.matches("warning: COLOUR= is not a setting.*warning: CPPFLAGS= is not", result.err)
    result = box:make("list THREADS=512", Toy.block('backend = "one"'))
    assert.matches("THREADS= is ignored.*ONLY=threads=512", result.err)
  end)

  it("gets a warning if only another family's export takes it", function()
    assert.matches("^wavemill: warning: KEEP= is ignored.* exported queue\n$", export("KEEP=3 CAPACITY=64").err)
    local result = box:make(("export FAMILY=worklist TO=%s/q.h KEEP=3 CAPACITY=64"):format(box.path))
    assert.matches("^wavemill: warning: CAPACITY= is ignored.* exported worklist\n$", result.err)
  end)

  it("gets none if it is a compiled axis, the user's own, or another Make's", function()
    box:write("gen/mine.lua", 'return settings.get("FORCED")')
    assert.equal("", export("BLOCK_SIZE=64 POOL= FORCED=1").err)
    box:write("outer.mk", ("all:\n\t@$(MAKE) export BACKEND=sfq TO=%s/q.h $(MORE)\n"):format(box.path))
    assert.equal("", box:run(("make -s -f %s/outer.mk TYPES=a"):format(box.path)).err)
    assert.matches("did you mean CAPACITY", box:run(("make -s -f %s/outer.mk MORE=CAPACTY=8"):format(box.path)).err)
  end)

  it("may be the bare name after new-queue, among options", function()
    for name, words in pairs({ a = "-s new-queue a", b = "new-queue -j 2 SEED=1 b", c = "new-queue NAME=c version" }) do
      box:shell('root=$PWD && cd "$box" && "$root/bin/wavemill" ' .. words)
      assert.truthy(box:read("templates/queue/" .. name .. ".h"))
    end
  end)

  it("may start a path with ~", function()
    box:shell([[mkdir "$box/home" "$box/here" && export HOME="$box/home" && root=$PWD && cd "$box/here" &&
      "$root/bin/wavemill" export BACKEND=sfq 'TO=~/q.h' && "$root/bin/wavemill" clean 'WORK=~/w']])
    assert.same({}, box:list("here"))
    assert.same({ "q.h", "w" }, box:list("home"))
  end)
end)

describe("FILE=", function()
  local box = Toy.cold()
  local COMMANDS = {
    import = { sheets.published({ { succ_mops = 5 } }), "imported %d queue row" },
    lincheck = { '{"op":0,"arg":7,"ret":1,"call":1,"end":2}\n', "^linearizable: 1 op" },
  }

  for command, case in pairs(COMMANDS) do
    it("takes a named pipe and standard input in " .. command, function()
      box:write("data", case[1])
      local make = ('timeout 60 make -s -j2 PLATFORM=cpu CFLAGS=-O0 WORK="$box" %s FILE='):format(command)
      local feed = 'rm -f "$box/pipe"; mkfifo "$box/pipe"; timeout 60 cp "$box/data" "$box/pipe" >/dev/null & '
      assert.matches(case[2], box:shell('cat "$box/data" | ' .. make .. "-"))
      assert.matches(case[2], box:shell(feed .. make .. '"$box/pipe"'))
    end)
  end

  it("gives up on a pipe that nothing writes to, and refuses a device", function()
    box:shell('mkfifo "$box/idle"')
    assert.matches("no program has opened it for writing", box:make("import FILE=" .. box.path .. "/idle").err)
    assert.matches("neither a regular file nor a pipe", box:make("import FILE=/dev/zero").err)
  end)
end)
