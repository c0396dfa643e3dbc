-- C that picks a winner by size: that of a measured size there, and elsewhere the nearest one's fastest point that
-- has failed at no size.

local overlay = require("core.overlay")
local sized = require("kernel.sized")

local chooser = {}

---@param sweep Sweep
---@param name string the function's
---@param number_of fun(row: Row): integer what the function returns for a row; it returns -1 for none
---@return string
function chooser.function_for(sweep, name, number_of)
  local lines, parameters, given = {}, {}, {}
  for i, ranking in ipairs(sweep.rankings) do
    local sizes, safe = {}, sized.safe_choice(sweep, ranking)
    for n, size in ipairs(sweep.sizes) do
      sizes[n] = ranking[1][size]
    end
    local winner, nearby = number_of(ranking[1]), safe and number_of(safe) or -1
    lines[i] = ("        {{%s}, %d, %d},"):format(table.concat(sizes, ", "), winner, nearby)
  end
  for i in ipairs(sweep.sizes) do
    parameters[i], given[i] = "double wk_size_" .. i, "wk_size_" .. i
  end
  local template = overlay.need("templates/user_kernel/export/nearest.h.in").content:gsub("^.-\n\n", "", 1)
  return (template:gsub("WK_[%u_]+", {
    WK_NAME = name,
    WK_PARAMETERS = table.concat(parameters, ", "),
    WK_GIVEN = table.concat(given, ", "),
    WK_SIZES = tostring(#sweep.sizes),
    WK_COUNT = tostring(#lines),
    WK_MEASURED = table.concat(lines, "\n"):sub(9),
  }))
end

---Lines that keep the includer's macros of these names from the text between them.
---@param names string[]
---@return string before
---@return string after
function chooser.shield(names)
  local before, after = {}, {}
  for i, name in ipairs(names) do
    before[i] = ('#pragma push_macro("%s")\n#undef %s\n'):format(name, name)
    after[i] = ('#undef %s\n#pragma pop_macro("%s")\n'):format(name, name)
  end
  return table.concat(before), table.concat(after)
end

---@param plain string
---@return string literal
function chooser.quoted(plain)
  return '"' .. plain:gsub('[%c"\\?]', function(byte)
    return ("\\%03o"):format(byte:byte())
  end) .. '"'
end

---@param plain string
---@return string safe in a comment
function chooser.commented(plain)
  return (plain:gsub("%c", " "):gsub("%*/", "* /"):gsub("/%*", "/ *"))
end

return chooser
