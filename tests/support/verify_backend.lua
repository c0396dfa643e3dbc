-- The test that a backend passes a quick share of `make verify`, under ASan and UBSan.

local Sandbox = require("support.sandbox")

local FLAGS = "CFLAGS='-O1 -fsanitize=address,undefined -fno-sanitize-recover=all'"

-- Returns how many slow paths were taken, and how often a frozen wave blocked the others or was outrun.
return function(backend)
  local out = Sandbox.new():must(("verify BACKEND=%s SCHEDULES=120 OPERATIONS=20000 %s"):format(backend, FLAGS))
  local seeds, slow, blocked, outrun =
    out:match("^linearizable: .- (%d+) seeds,.- (%d+) slow paths, .- (%d+) times and was outrun (%d+) times$")
  assert(seeds == "120" and out:find(" stale loads"), out)
  return { slow = tonumber(slow), blocked = tonumber(blocked), outrun = tonumber(outrun) }
end
