-- The cost of `make plots` on large files: lua benchmarks/plots.lua, from the project's root.
--
-- The rows are copies of the reference rows, each copy at another capacity, block size and chunk.

package.path = "gen/?.lua;benchmarks/?.lua;" .. package.path

local bench = require("bench")
local csv = require("store.csv")
local fs = require("core.fs")
local result_file = require("import.result_file")
local shell = require("core.shell")

local SAMPLE = "results/reference/paper/queue.csv"

local sample = result_file.read(SAMPLE, SAMPLE)
local columns = require("matrix.columns").of(sample.family)
for _, count in ipairs({ 25000, 50000, 100000 }) do
  local work, encode, lines = bench.scratch(), csv.encoder(columns), { csv.header(columns) }
  math.randomseed(1)
  for n = 0, count - 1 do
    local row, copy = setmetatable({}, { __index = sample.rows[n % #sample.rows + 1] }), n // #sample.rows
    row.capacity, row.block_size = tostring(32768 << copy % 5), tostring(64 << copy // 5 % 5)
    row.chunk_ops, row.started_at = tostring(8 + copy // 25), ("%.6f"):format(1e9 + n)
    local speed = 0.5 + math.random()
    row.elapsed_ms = ("%.4f"):format(row.elapsed_ms / speed)
    for _, rate in ipairs(sample.family.rates) do
      row[rate] = row[rate] and ("%.6f"):format(row[rate] * speed)
    end
    lines[n + 2] = encode(row)
  end
  fs.write(work .. "/results/queue.csv", table.concat(lines))
  bench.time(("plots, %d rows"):format(count), "make -s plots " .. shell.quote("WORK=" .. work))
  fs.remove_tree(work)
end
