-- What a kernel's family says and does about races and bad accesses.

local races = {}

---@param family KernelFamily as it is being made; it gains its columns and hooks
function races.extend(family)
  table.insert(family.columns, "checked_for")
end

---@param row Row a winner
---@return string[] notes for `best`, the page and a header
function races.notes(row)
  return { not row.checked_for and "not checked for races" or nil }
end

return races
