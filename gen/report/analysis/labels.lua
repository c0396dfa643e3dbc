-- How names and axis values are spelled for a reader.

local hash = require("core.hash")
local lists = require("core.lists")
local text = require("core.text")

local labels = {}

---@param cell string
---@return string tick such as 512, 1,000, 1K or 128M, where K is 1024
function labels.tick(cell)
  local value = cell:find("^%d+$") and math.tointeger(tonumber(cell))
  for power, suffix in ipairs({ "K", "M", "G" }) do
    local unit = 1 << 10 * power
    if value and value > 0 and value % unit == 0 and value < unit * 1024 then
      return value // unit .. suffix
    end
  end
  return value and value >= 1000 and value < 1e15 and text.figure(value) or cell
end

---@param axis string
---@param cell string
---@return string phrase such as "block size 256"
function labels.setting(axis, cell)
  if axis == "bytes" and labels.tick(cell):find("^%d+%u$") then
    return (labels.tick(cell):gsub("%u$", " %0iB"))
  end
  local duration, unit = axis:match("^(.*)_([mn]s)$")
  local value = duration and cell ~= "" and cell .. " " .. unit or #cell > 6 and labels.tick(cell) or cell
  return (duration or axis):gsub("_", " ") .. " " .. value
end

---@param phrases string[]
---@return string list of those that are not empty
function labels.list(phrases)
  return table.concat(lists.without(phrases, { "" }), ", ")
end

---@param row Row
---@param axes string[]
---@return string list such as "capacity 4096, block size 256"
function labels.settings(row, axes)
  local phrases = {}
  for i, axis in ipairs(axes) do
    phrases[i] = row[axis] and labels.setting(axis, row[axis]) or ""
  end
  return labels.list(phrases)
end

---Keeps the start and the end of a long name.
---@param name string
---@param limit integer characters
---@return string
function labels.shorten(name, limit)
  if utf8.len(name) <= limit then
    return name
  end
  local tail = limit // 3
  return name:sub(1, utf8.offset(name, limit - tail) - 1) .. "…" .. name:sub((utf8.offset(name, -tail)))
end

---Breaks text into lines at a separator, which is dropped there.
---@param phrase string
---@param width integer characters
---@param separator string holds no pattern character
---@return string[]
function labels.wrap(phrase, width, separator)
  local lines = {}
  for part in (phrase .. separator):gmatch("(.-)" .. separator) do
    local joined = lines[1] and lines[#lines] .. separator .. part
    if joined and utf8.len(joined) <= width then
      lines[#lines] = joined
    else
      lines[#lines + 1] = part
    end
  end
  return lines
end

---@param name string
---@return string slug safe in a file name, a URL and the shell; may be empty
function labels.slug(name)
  return (name:lower():gsub("[^%w_]+", "-"):sub(1, 80):gsub("^%-", ""):gsub("%-$", ""))
end

---A slug that differs from those of other owners.
---@param taken table<string, string> owners, by slug
---@param wanted string
---@param owner string
---@return string
function labels.unique_slug(taken, wanted, owner)
  local slug = labels.slug(wanted)
  if slug == "" or (taken[slug] or owner) ~= owner then
    slug = (slug == "" and "device" or slug) .. "-" .. hash(owner):sub(1, 6)
  end
  taken[slug] = owner
  return slug
end

return labels
