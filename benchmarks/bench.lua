-- What the benchmarks share. They need GNU time.

local shell = require("core.shell")

local bench = {}

---@param command string
---@return string output
function bench.run(command)
  local output, succeeded = shell.capture(command)
  assert(succeeded, command .. " failed:\n" .. output)
  return output
end

---@return string folder
function bench.scratch()
  return bench.run("mktemp -d")
end

---Prints the command's wall time, processor time and peak memory, and the machine's load.
---@param what string
---@param command string
function bench.time(what, command)
  local output = bench.run("env time -f 'TIME %e %U %S %M' " .. command .. " && cat /proc/loadavg")
  local wall, user, system, kib, load = output:match("TIME (%S+) (%S+) (%S+) (%d+)\n(%S+)")
  local line = "%6.2f s wall, %6.2f s processor, %4d MB, load %s: %s"
  print(line:format(wall, user + system, tonumber(kib) * 1024 // 1000000, load, what))
  io.stdout:flush()
end

return bench
