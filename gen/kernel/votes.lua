-- Judges the points that have no reference. The runner names the output that each agrees with
-- (runners/user_kernel/peers.h), and among the points of one problem the commonest output is right.

local lists = require("core.lists")
local text = require("core.text")

local KEY_DIGITS = 16

---@param rows Row[] of one kernel; those in a minority become wrong
return function(rows)
  local problems = lists.memo(function()
    return { counts = {}, rows = {} }
  end)
  for _, row in ipairs(rows) do
    if row.status == "ok" and row.output and row.stale ~= "1" and row.imported ~= "1" then
      local problem = problems[row.output:sub(1, KEY_DIGITS)]
      problem.counts[row.output] = (problem.counts[row.output] or 0) + 1
      table.insert(problem.rows, row)
    end
  end
  for _, problem in pairs(problems) do
    local most, second = 0, 0
    for _, count in pairs(problem.counts) do
      most, second = math.max(most, count), math.max(second, math.min(most, count))
    end
    for _, row in ipairs(problem.rows) do
      local count, others = problem.counts[row.output], #problem.rows - 1
      if count <= second then
        local reason = "it agrees with %d of %s, and there is no reference" .. (most == second and " or majority" or "")
        row.reason = reason:format(count - 1, text.count(others, "other point"))
        row.status, row.ms, row.gbps, row.gflops, row.spread_pct, row.energy_j = "wrong", nil, nil, nil, nil, nil
      elseif others == 0 then
        row.checked_against, row.reason = "nothing", "no reference, and no other point to compare it with"
      else
        row.reason = row.reason or ("no reference; it agrees with %s"):format(text.count(count - 1, "other point"))
      end
    end
  end
end
