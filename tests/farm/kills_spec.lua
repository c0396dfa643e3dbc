local Toy = require("support.toy")

describe("a run that is stopped at a random moment", function()
  local MATRIX = Toy.block('backend = { "one", "two" }, n = range(1, 3), ms = 10')
  local ALL = { "one 1 ok", "one 2 ok", "one 3 ok", "two 1 ok", "two 2 ok", "two 3 ok" }

  -- What shows that each phase has begun, as a shell test in the folder.
  local PHASES = {
    { "starting", "true" },
    { "generating", "[ -d generated ]" },
    { "compiling", "[ -d build/modules ]" },
    { "measuring", "[ -e toy.log ]" },
    { "collecting", "set -- results/rows/toy/*.row && [ $# -ge 6 ]" },
  }

  for seed = 1, 50 do
    local phase, has_begun = table.unpack(PHASES[seed % #PHASES + 1])
    local signal = seed % 2 == 0 and "KILL" or "INT"
    it(("loses nothing and repeats nothing: SIG%s while %s, seed %d"):format(signal, phase, seed), function()
      math.randomseed(seed)
      local box = Toy.new()
      local delay = math.random() * (phase == "collecting" and 0.02 or phase == "generating" and 0.02 or 0.08)
      box:write("matrix.lua", MATRIX)
      local run = box:start(box:command("-j2 matrix"))
      local wait = "until %s; do sleep 0.002; done; sleep %.3f"
      box:shell(('cd "$box" && timeout 60 sh -c \'' .. wait .. "'"):format(has_begun, delay))
      run.signal(signal)
      assert.not_matches("traceback", (run.finish()))

      local finished, started = box:row_files(), #box:log()
      if box:read("results/toy.csv") then
        assert.is_true(#box:rows("toy") <= #finished)
      end
      local result = box:make("-j2 matrix MATRIX=" .. box.path .. "/matrix.lua")
      assert.is_true(result.ok, result.err)
      assert.not_matches("damaged", result.err)
      assert.not_matches("kept as", result.err)
      assert.same(ALL, box:cells("backend", "n", "status"))
      assert.same({ #ALL, #ALL - #finished }, { #box:row_files(), #box:log() - started })
      for _, file in ipairs(finished) do
        assert.is_string(box:read("results/rows/toy/" .. file))
      end
    end)
  end
end)

describe("the keeper of the pipe", function()
  it("closes it at a signal that comes while it has lines to read", function()
    local box = Toy.new()
    -- Each feed is more than a pipe holds, so it ends only once the keeper's side has read from it.
    box:write("feed.sh", [[
      feed() { yes '' | head -c 100000; }
      mkdir "$1/kept" && mkfifo "$1/kept/pipe"
      cat "$1/kept/pipe" >/dev/null &
      { feed; kill "$(cat "$1/pid")"; feed; ls "$1" >"$1/after"; } |
        sh -c 'echo $$ >"$0/pid"; exec sh runners/jobs/keep-pipe.sh "$0/kept"' "$1"
    ]])
    box:shell('timeout 60 sh "$box/feed.sh" "$box"')
    assert.matches("pid", box:read("after"))
    assert.not_matches("kept", box:read("after"))
  end)
end)
