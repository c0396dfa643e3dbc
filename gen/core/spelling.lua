-- Which name a user may have meant.

local spelling = {}

---How many characters must be added, dropped, changed or swapped with a neighbour to turn `a` into `b`.
---@param a string
---@param b string
---@return integer
function spelling.edit_distance(a, b)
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
function spelling.suggest(name, known)
  local wanted, nearest, least = name:lower():sub(1, 64), nil, math.huge
  for _, candidate in ipairs(known) do
    local distance = spelling.edit_distance(wanted, candidate:lower())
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

return spelling
