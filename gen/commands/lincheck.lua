-- make lincheck

local builder = require("farm.builder")
local fail = require("core.fail")
local input = require("core.input")
local settings = require("core.settings")
local shell = require("core.shell")
local text = require("core.text")
local Toolchain = require("farm.toolchain")

return function()
  local file = settings.get("FILE") or fail.with("name the history: make lincheck FILE=history.jsonl")
  local capacity = settings.count("CAPACITY")
  local files = Toolchain.c_files({ "runners/lincheck", "runners/history" })
  local program = Toolchain.new("cpu"):program("lincheck", text.concat(files, { "runners/common/point.c" }), "-lyajl")
  if not builder.build({ program }, true) then
    fail.with("cannot build the checker, which needs the YAJL library; see `make doctor`")
  end
  local words = { settings.work .. "/" .. program.path, file == "-" and "standard input" or file, capacity }
  os.exit(shell.stream("exec " .. input.command(settings.resolve(file), file, words), print))
end
