-- What a kernel's family says and does about races and bad accesses. gen/kernel/races/ has the checks.

local checker = require("kernel.races.checker")
local review = require("kernel.races.review")

local races = {}

---@param family KernelFamily as it is being made; it gains its columns and hooks
function races.extend(family)
  local complete = assert(family.complete)
  table.insert(family.columns, "checked_for")
  table.insert(family.columns, "not_checked")
  function family.complete(row, backend)
    complete(row, backend)
    if row.status == "ok" then
      row.checked_for = review.NOT_YET
    end
  end
  function family.awaits(row)
    if row.stopped == "far_behind" then
      return "not yet checked on all inputs"
    elseif row.draft == "1" and row.checked_for ~= review.NOT_YET then
      return "not yet compiled in full"
    end
    return row.checked_for == review.NOT_YET and row.imported ~= "1" and "not yet checked for races" or nil
  end
  family.review, family.review_binaries = review.run, checker.binaries
end

---@param row Row a winner
---@return string[] notes for `best`, the page and a header
function races.notes(row)
  if not row.checked_for or row.checked_for == review.NOT_YET then
    return { "not checked for races" }
  elseif row.checked_for == "nothing" then
    return { "not checked for " .. (row.not_checked or "races") }
  end
  local before, skipped, blocks, after = (row.not_checked or ""):match("^(.-)faults in (%d+) of its (%d+) blocks(.*)")
  local sample = skipped and (" in %.0f of its %s blocks"):format(blocks - skipped, blocks) or ""
  local rest = skipped and (before .. after:gsub("^, or ", "")):gsub(", or $", "") or row.not_checked or ""
  return { "checked for " .. row.checked_for .. sample, rest ~= "" and "not for " .. rest or nil }
end

return races
