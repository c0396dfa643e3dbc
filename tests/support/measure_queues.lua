-- Measures small queue points in a sandbox.

local shell = require("core.shell")

-- Takes the blocks, each given as its own axes, and returns this run's rows and make's result.
return function(sandbox, blocks, arguments)
  local lines = {}
  for i, axes in ipairs(blocks) do
    lines[i] = "queue { capacity = 256, block_size = 32, chunk_ops = 7, run_ms = 5, warmup_ms = 0, " .. axes .. " }"
  end
  sandbox:run("rm -rf " .. shell.quote(sandbox.path .. "/results"))
  local result = sandbox:make("-j matrix " .. (arguments or ""), "return { " .. table.concat(lines, ",\n") .. " }")
  local rows = sandbox:rows("queue")
  for _, row in ipairs(rows) do
    for column, cell in pairs(row) do
      row[column] = tonumber(cell) or cell
    end
  end
  return rows, result
end
