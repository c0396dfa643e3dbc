-- cells.lua WORK FAMILY COLUMN...: prints those cells of each row of a CSV, joined by spaces.

package.path = "gen/?.lua;tests/?.lua;" .. package.path
local Sandbox = require("support.sandbox")

for _, row in ipairs(setmetatable({ path = arg[1] }, Sandbox):rows(arg[2])) do
  local cells = {}
  for i = 3, #arg do
    cells[i - 2] = assert(row[arg[i]], "there is no column " .. arg[i])
  end
  print((table.concat(cells, " "):gsub("\n", " ")))
end
