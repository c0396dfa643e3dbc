-- make lincheck

local builder = require("build.builder")
local fail = require("core.fail")
local input = require("import.input")
local lists = require("core.lists")
local settings = require("core.settings")
local shell = require("core.shell")
local Toolchain = require("build.toolchain")

return function()
  local file = settings.get("FILE") or fail.with("name the history: make lincheck FILE=history.jsonl")
  local capacity = settings.count("CAPACITY")
  local files = Toolchain.c_files({ "runners/lincheck", "runners/history" })
  local program = Toolchain.new("cpu"):program("lincheck", lists.concat(files, { "runners/common/point.c" }), "-lyajl")
  if not builder.build({ program }, { is_quiet = true }) then
    fail.with("cannot build the checker, which needs the YAJL library; see `make doctor`")
  end
  local words = { settings.work .. "/" .. program.path, file == "-" and "standard input" or file, capacity }
  os.exit(shell.stream("exec " .. input.command(settings.resolve(file), file, words), print))
end
