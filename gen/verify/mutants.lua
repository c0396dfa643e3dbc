-- Deliberately broken backends, for checking the checks. gen/families/FAMILY/mutants/NAME.lua names a
-- real backend and the edits that break it.

local fail = require("core.fail")
local families = require("matrix.families")
local fs = require("core.fs")
local lists = require("core.lists")
local overlay = require("core.overlay")
local owned = require("core.owned")
local settings = require("core.settings")
local spelling = require("core.spelling")

---@class Mutant
---@field backend string
---@field edits string[][] each a file, the text that it holds once, and what replaces that

local mutants = {}

---Writes the edited templates into a folder that overrides all others.
---@param name string
---@param parent string that folder's, in WORK
---@return string family
---@return string backend
function mutants.apply(name, parent)
  local family_of = {}
  for _, family in ipairs(families.supporting("verify")) do
    for _, known in ipairs(overlay.names("gen/families/" .. family .. "/mutants", "lua")) do
      family_of[known] = family
    end
  end
  if not family_of[name] then
    fail.with("unknown MUTANT=%s; %s", name, spelling.suggest(name, lists.sorted_keys(family_of)))
  end
  local path = ("gen/families/%s/mutants/%s.lua"):format(family_of[name], name)
  ---@type Mutant
  local mutant, edited = overlay.evaluate(path), {}
  for _, edit in ipairs(mutant.edits) do
    local file, old, new = table.unpack(edit)
    local content = edited[file] or overlay.need(file).content
    local first, last = content:find(old, 1, true)
    if not first or content:find(old, first + 1, true) then
      fail.with("%s no longer fits: %s must hold exactly one `%s`", path, file, old)
    end
    edited[file] = content:sub(1, first - 1) .. new .. content:sub(last + 1)
  end
  local folder = parent .. "/mutant-" .. name:gsub("%W", "_")
  owned.remove_under(folder)
  for file, content in pairs(edited) do
    fs.write(("%s/%s/%s"):format(settings.work, folder, file), content)
  end
  overlay.put_first(settings.work .. "/" .. folder)
  return family_of[name], mutant.backend
end

return mutants
