-- Which Python to run: PYTHON, or else the first that has a library. A distribution's packages go to its own
-- Python, which may not be the first on the PATH.

local lists = require("core.lists")
local settings = require("core.settings")
local shell = require("core.shell")

local HAS = "import importlib.util, sys; sys.exit(not importlib.util.find_spec(sys.argv[1]))"

---@type table<string, string>
local chosen = lists.memo(function(library)
  for _, python in ipairs({ "python3", "/usr/bin/python3" }) do
    if select(2, shell.capture(shell.join({ python, "-c", HAS, library }))) then
      return python
    end
  end
  return "python3"
end)

---@param library string as `import` names it
---@return string program
return function(library)
  return settings.get("PYTHON") or chosen[library]
end
