-- A row's axes as part of a sentence.

local labels = require("report.analysis.labels")
local text = require("core.text")
local views = require("report.analysis.views")

---For the axes that several families have. A view's `phrases` come first.
local PHRASES = {
  block_size = "blocks of %s threads",
  blocks_per_unit = "%s {block} per compute unit",
  cache = "a %s cache",
  items_per_thread = "%s {item} per thread",
  time_limit_ms = "a timing limit of %s ms",
}

local prose = {}

---@param family Family
---@param row Row
---@param axis string
---@return string phrase such as "blocks of 256 threads", or "TILE=32" for an axis whose title is its name
local function phrase_of(family, row, axis)
  local view, cell = views.of(family), views.cell(family, row, axis) or ""
  local phrase = view.phrases[axis] or PHRASES[axis]
  if view.axis_titles[axis] == axis then
    return axis .. "=" .. cell
  elseif not phrase then
    return labels.setting(axis, cell)
  end
  local value = cell:find("^[1-9]%d%d%d+$") and #cell < 16 and text.figure(assert(tonumber(cell))) or cell
  return (phrase:gsub("{(%a+)}", cell == "1" and "%1" or "%1s"):gsub("%%s", { ["%s"] = value }))
end

---@param family Family
---@param row Row
---@param axes string[]
---@return string list such as "a capacity of 4,096 and blocks of 256 threads"; empty if the row has none of the axes
function prose.settings(family, row, axes)
  local phrases = {}
  for _, axis in ipairs(axes) do
    if row[axis] then
      phrases[#phrases + 1] = phrase_of(family, row, axis)
    end
  end
  local last = table.remove(phrases) or ""
  return phrases[1] and table.concat(phrases, ", ") .. " and " .. last or last
end

return prose
