-- Small helpers for lists, names and messages.

local text = {}

---@param map table<string, any>
---@return string[]
function text.sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

---@param list any[]
---@param wanted any
---@return integer?
function text.index(list, wanted)
  for i = 1, #list do
    if list[i] == wanted then
      return i
    end
  end
end

---@param list any[]
---@param wanted any
---@return boolean
function text.contains(list, wanted)
  return text.index(list, wanted) ~= nil
end

---@param list any[]
---@param unwanted any[]
---@return any[]
function text.without(list, unwanted)
  local rest = {}
  for _, item in ipairs(list) do
    rest[#rest + 1] = not text.contains(unwanted, item) and item or nil
  end
  return rest
end

---Joins lists into a new one.
---@param ... any[]
---@return any[]
function text.concat(...)
  local all = {}
  for _, list in ipairs({ ... }) do
    table.move(list, 1, #list, #all + 1, all)
  end
  return all
end

---A table that fills itself: each key's value is computed once, when it is first read.
---@param compute fun(key: any): any
---@return table
function text.memo(compute)
  return setmetatable({}, {
    __index = function(known, key)
      known[key] = compute(key)
      return rawget(known, key)
    end,
  })
end

---How many characters must be added, dropped, changed or swapped with a neighbour to turn `a` into `b`.
---@param a string
---@param b string
---@return integer
function text.edit_distance(a, b)
  local above, two_above = {}, {}
  for j = 0, #b do
    above[j] = j
  end
  for i = 1, #a do
    local row = { [0] = i }
    for j = 1, #b do
      local change = a:byte(i) == b:byte(j) and 0 or 1
      row[j] = math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + change)
      if i > 1 and j > 1 and a:byte(i) == b:byte(j - 1) and a:byte(i - 1) == b:byte(j) then
        row[j] = math.min(row[j], two_above[j - 2] + 1)
      end
    end
    above, two_above = row, above
  end
  return above[#b]
end

---The end of a message about an unknown name: the known ones, and the nearest if any is alike.
---@param name string
---@param known string[]
---@return string
function text.suggest(name, known)
  local wanted, nearest, least = name:lower():sub(1, 64), nil, math.huge
  for _, candidate in ipairs(known) do
    local distance = text.edit_distance(wanted, candidate:lower())
    if #wanted > 2 and candidate:find(wanted, 1, true) then
      distance = math.min(distance, 1.5)
    end
    if distance < least then
      nearest, least = candidate, distance
    end
  end
  if not nearest then
    return "none is known"
  elseif least > math.max(#wanted, #nearest) * 2 / 3 then
    return "known: " .. table.concat(known, ", ")
  end
  return ('did you mean "%s"? (known: %s)'):format(nearest, table.concat(known, ", "))
end

---Source code without what editors add unasked: a byte order mark, CRs and no-break spaces.
---@param code string
---@return string
function text.as_typed(code)
  return (code:gsub("^\239\187\191", ""):gsub("\r\n?", "\n"):gsub("\194\160", " "))
end

---@param count integer
---@param noun string
---@return string
function text.count(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---@param value number
---@return string figure such as 16,204, 87.3 or 0.312
function text.figure(value)
  if value < 99.95 then
    return (value >= 0.001 and ("%#.3g"):format(value) or ("%.3g"):format(value))
  end
  local digits = ("%.0f"):format(value):reverse():gsub("%d%d%d", "%0,")
  return (digits:reverse():gsub("^,", ""))
end

---@param seconds number
---@return string
function text.duration(seconds)
  local whole = math.ceil(seconds)
  if whole < 60 then
    return whole .. " s"
  elseif whole < 3600 then
    return ("%d min %02d s"):format(whole // 60, whole % 60)
  end
  return ("%d h %02d min"):format(whole // 3600, whole % 3600 // 60)
end

---Lines up rows of cells.
---@param rows string[][]
---@param right? table<integer, boolean> the columns to align right
---@return string
function text.columns(rows, right)
  local widths, lines = {}, {}
  for _, row in ipairs(rows) do
    for i, cell in ipairs(row) do
      widths[i] = math.max(widths[i] or 0, utf8.len(cell) or #cell)
    end
  end
  for n, row in ipairs(rows) do
    local cells = {}
    for i, cell in ipairs(row) do
      local padding = (" "):rep(widths[i] - (utf8.len(cell) or #cell))
      cells[i] = right and right[i] and padding .. cell or cell .. padding
    end
    lines[n] = table.concat(cells, "  "):gsub(" +$", "") .. "\n"
  end
  return table.concat(lines)
end

return text
