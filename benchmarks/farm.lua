-- The farm's own cost on large matrices: lua benchmarks/farm.lua, from the project's root.
--
-- The rows that make a matrix "done" are copies of one measured row, stored under each point's key.

package.path = "gen/?.lua;benchmarks/?.lua;" .. package.path

local bench = require("bench")
local fs = require("core.fs")
local keys = require("run.keys")
local selection = require("run.selection")
local shell = require("core.shell")

local MATRIX = [[return { queue {
  backend = "sfq", capacity = 1024, block_size = 64, run_ms = 1, warmup_ms = 0,
  chunk_ops = range(1, %d), threads = range(64, 640, 64),
} }]]

---Runs in a process of its own, whose environment names the folder and the matrix.
local function fill_store()
  require("matrix.families").maker = require("kernel.maker")
  local plan, store = require("run.plan"), require("store.rows")
  local target = require("run.targets").to_run()
  local jobs = plan.jobs(selection.chosen(target), target)
  local depfiles = require("build.depfiles")
  local record = os.getenv("WORK") .. "/build/reads/" .. jobs[1].module.stamp:match("%x+")
  local first = depfiles.parse(": " .. fs.read(record)
    :gsub("^.-\n", ""):gsub("\n", " "))
  for _, job in ipairs(jobs) do
    if not job.module.is_known then
      depfiles.record(job.module.request, first)
      require("build.toolchain").locate(job.module)
    end
  end
  keys.assign(jobs, target.device)
  local row = assert(store.read(jobs[1].family, store.list(jobs[1].family)[1].file))
  for _, job in ipairs(jobs) do
    row.key, row.chunk_ops, row.threads = job.key, tostring(job.point.chunk_ops), tostring(job.point.threads)
    store.add(job.family, row)
  end
end

if arg[1] == "fill" then
  return fill_store()
end

for _, sources in ipairs({ 1000, 10000 }) do
  local work = bench.scratch()
  fs.write(work .. "/matrix.lua", MATRIX:format(sources))
  local settings = shell.join({ "PLATFORM=cpu", "WORK=" .. work, "MATRIX=" .. work .. "/matrix.lua" })
  local size = ("%d points, %d sources"):format(10 * sources, sources)
  bench.time("generate, " .. size, "make -s generate " .. settings)
  bench.run("make -s -j matrix ONLY='chunk_ops=1 threads=64' " .. settings)
  bench.run(("env %s %s benchmarks/farm.lua fill"):format(settings, arg[-1]))
  bench.time("check all rows and write the CSV, " .. size, "make -s matrix " .. settings)
  bench.time("nothing to do, " .. size, "make -s matrix " .. settings)
  fs.remove_tree(work)
end
