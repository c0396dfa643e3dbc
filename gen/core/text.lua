-- Counts, numbers and tables as they appear in messages.

local text = {}

---Source code without what editors add unasked: a byte order mark, CRs and no-break spaces.
---@param code string
---@return string
function text.as_typed(code)
  return (code:gsub("^\239\187\191", ""):gsub("\r\n?", "\n"):gsub("\194\160", " "))
end

---A program's words may be cut in the middle of a character, or be no text at all.
---@param said string
---@return string valid UTF-8
function text.valid(said)
  return utf8.len(said) and said or (said:gsub("[\128-\255]", "?"))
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
