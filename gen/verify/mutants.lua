-- Deliberately broken queues, for checking the checks. tests/mutants/NAME.lua names a real backend
-- and the edits that break it.

local fail = require("core.fail")
local fs = require("core.fs")
local settings = require("core.settings")
local text = require("core.text")
local tree = require("core.tree")

---@class Mutant
---@field backend string
---@field edits string[][] each a file, the text that it holds once, and what replaces that

local mutants = {}

---Writes the edited templates under `folder`.
---@param name string
---@param folder string
---@return string backend
function mutants.apply(name, folder)
  local known = tree.names("tests/mutants", "lua")
  if not text.contains(known, name) then
    fail.with("unknown MUTANT=%s; %s", name, text.suggest(name, known))
  end
  local path = "tests/mutants/" .. name .. ".lua"
  ---@type Mutant
  local mutant = assert(load(tree.need(path).content, "@" .. path, "t", {}))()
  local edited = {}
  for _, edit in ipairs(mutant.edits) do
    local file, old, new = table.unpack(edit)
    local content = edited[file] or assert(fs.read(settings.root .. "/" .. file))
    local first, last = content:find(old, 1, true)
    if not first or content:find(old, first + 1, true) then
      fail.with("%s no longer fits: %s must hold exactly one `%s`", path, file, old)
    end
    edited[file] = content:sub(1, first - 1) .. new .. content:sub(last + 1)
  end
  fs.remove_tree(folder .. "/templates")
  for file, content in pairs(edited) do
    fs.write(folder .. "/" .. file, content)
  end
  return mutant.backend
end

return mutants
