-- Runs the `sh` blocks of docs/tutorial.md on cpu, in order and in one shell, as a reader would.

local Sandbox = require("support.sandbox")
local fs = require("core.fs")
local shell = require("core.shell")

-- For each block: whether it succeeds, and what it prints.
local STEPS = {
  { true, "^$" },
  { true, "256 x 256 +naive " },
  { false, "race on tile%[%d+%] in shared memory: [^\n]* writes it at tiled.cu:10, [^\n]* reads it at tiled.cu:13" },
  { false, "race on tile.*1 point: 0 verified, 1 wrong" },
  { true, "tiled +1 +0 +0 .*the baseline.*checked for races and bad accesses" },
  { true, "tiled +4 +0 +0 .*\n%-DPAD=%d %-DROWS=%d+ %-DTILE=%d+ %-DTILES=%d" },
  { true, "plots/index.html" },
  { true, "#define TRANSPOSE_TILE %d+\n#define TILE %d+\n" },
  { true, "^$" },
}

describe("the tutorial", function()
  it("finds the race, and ends with a header that the kernel compiles with", function()
    local box, script = Sandbox.new(), {}
    for commands in assert(fs.read("docs/tutorial.md")):gmatch("```sh\n(.-)```") do
      local step = '{\n%s} >"$TMPDIR/%d.out" 2>&1\necho $? >"$TMPDIR/%d.status"\n'
      script[#script + 1] = step:format(commands, #script + 1, #script + 1)
    end
    assert.equal(#STEPS, #script)
    local file = box:write("steps.sh", table.concat(script))
    box:run(shell.join({ "env", "PLATFORM=cpu", "TMPDIR=" .. box.path, "sh", file }))
    for i, step in ipairs(STEPS) do
      local printed = box:read(i .. ".out")
      assert.equal(step[1], box:read(i .. ".status") == "0\n", script[i] .. printed)
      assert.matches(step[2], printed)
    end
  end)
end)
