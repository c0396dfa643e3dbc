-- Decides, after a run, which of a kernel's rows may be ranked against each other.
--
-- With no reference, the runner names the kept result that each point agrees with (runners/user_kernel/peers.h).
-- With one, it gives a sketch of the expected result, which tells apart the points that compute different things.

local datasets = require("report.analysis.datasets")
local lists = require("core.lists")
local text = require("core.text")

local MAX_LISTED = 4

local judge = {}

---What stands between a problem's name and the parameters that part it from others of that name.
judge.PARTED_BY = " with "

---@param a string? three numbers for each result: two projections, and how far they may differ
---@param b string?
---@return boolean
local function sketches_agree(a, b)
  local others = (b or a or ""):gmatch("(%S+) (%S+) (%S+)")
  for first, second, allowed in (a or ""):gmatch("(%S+) (%S+) (%S+)") do
    local x, y = others()
    if not x or math.abs(first - x) + math.abs(second - y) > tonumber(allowed) then
      return false
    end
  end
  return others() == nil or a == nil
end

---@param rows Row[]
---@return Row[][] groups that have the same inputs and the same expected result
local function by_result(rows)
  local groups = {}
  for _, row in ipairs(rows) do
    local place = 1
    while groups[place] do
      local first = groups[place][1]
      if first.wk_data == row.wk_data and sketches_agree(first.wk_sketch, row.wk_sketch) then
        break
      end
      place = place + 1
    end
    groups[place] = groups[place] or {}
    table.insert(groups[place], row)
  end
  return groups
end

---@param groups Row[][]
---@param axes string[]
---@return boolean whether no two groups share a combination of these axes
local function separate(groups, axes)
  local owners = {}
  for _, rows in ipairs(groups) do
    for _, row in ipairs(rows) do
      local key = datasets.key(row, axes)
      if (owners[key] or rows) ~= rows then
        return false
      end
      owners[key] = rows
    end
  end
  return true
end

---@param family Family
---@param groups Row[][] two or more
---@return string[] axes a set that separates them, from which none can be left out
---@return string[] names for each group, its values of them
local function separation(family, groups)
  local axes = datasets.varying(lists.concat(table.unpack(groups)), datasets.axes(family))
  for i = #axes, 1, -1 do
    local rest = lists.without(axes, { axes[i] })
    axes = rest[1] and separate(groups, rest) and rest or axes
  end
  local names = {}
  for i, rows in ipairs(groups) do
    local cases = {}
    for n, twins in ipairs(datasets.group(rows, axes)) do
      local words = axes[2] and datasets.words(twins[1], axes)
        or (n == 1 and axes[1] .. "=" or "") .. (twins[1][axes[1]] or "none")
      cases[n] = n > MAX_LISTED and "..." or words
    end
    names[i] = table.concat(cases, axes[2] and ", " or ",", 1, math.min(#cases, MAX_LISTED + 1))
  end
  return axes, names
end

---@param family Family
---@param groups Row[][] of points with no reference, by their result
---@return string
local function dispute_of(family, groups)
  local axes, names = separation(family, groups)
  local difference, point = nil, {}
  for i, rows in ipairs(groups) do
    names[i] = ("%s (%s)"):format(names[i], text.count(#rows, "point"))
    for _, row in ipairs(rows) do
      difference = difference or row.wk_difference
    end
  end
  for _, axis in ipairs(lists.without(axes, { "backend", "cache", "time_limit_ms" })) do
    point[#point + 1] = axis .. " = ..."
  end
  local message = "there is no reference, and the points give %d different results, by %s: %s%s. Add a reference, or "
    .. "name the point that is right with trust = { %s}"
  return message:format(#groups, table.concat(axes, " and "), table.concat(names, "; "),
    difference and "; " .. difference or "", point[1] and table.concat(point, ", ") .. " " or "")
end

---@param family Family
---@param rows Row[] of one problem on one device
---@param verdicts table<Row, Row>
---@param complaints table<Row, string>
local function judge_peers(family, rows, verdicts, complaints)
  local peers = {}
  for _, row in ipairs(rows) do
    peers[#peers + 1] = row.output and row or nil
  end
  local groups = datasets.group(peers, { "output" })
  local dispute = groups[2] and dispute_of(family, groups)
  local others = #datasets.group(peers, { "source", "fingerprint" }) - 1
  for _, row in ipairs(peers) do
    if dispute then
      verdicts[row].checked_against, verdicts[row].reason = "disputed", dispute
      complaints[row] = ("%s has no winner for %s: %s"):format(family.name, row.problem, dispute)
    elseif others > 0 and row.wk_proves and #peers == #rows then
      verdicts[row].checked_against = "peers"
      verdicts[row].reason = ("no reference; it agrees with %s"):format(text.count(others, "other point"))
    elseif row.wk_proves and #peers < #rows then
      verdicts[row].reason = "its inputs or outputs differ from those of the block that has a reference"
    end
  end
end

---@param family KernelFamily
---@param rows Row[]
---@return table<Row, Row> verdicts
---@return table<Row, string> complaints
function judge.rows(family, rows)
  local passed, verdicts, complaints = {}, {}, {}
  for _, row in ipairs(rows) do
    if row.status == "ok" then
      passed[#passed + 1], verdicts[row] = row, {}
    end
  end
  local columns = lists.concat({ "gpu_name", "platform", "problem", "wk_is_named" }, family.sizes)
  for _, named in ipairs(datasets.group(passed, columns)) do
    local problems = named[1].wk_is_named and { named } or by_result(named)
    local names = problems[2] and select(2, separation(family, problems))
    for i, own in ipairs(problems) do
      for _, row in ipairs(names and own or {}) do
        verdicts[row].problem = row.problem .. judge.PARTED_BY .. names[i]
      end
      judge_peers(family, own, verdicts, complaints)
    end
  end
  return verdicts, complaints
end

---@param row Row
---@return string? objection why it may beat no other
---@return boolean? may_stand_alone
function judge.objection(row)
  if row.checked_against == "nothing" or row.checked_against == "disputed" then
    local reason = row.reason or "no reference"
    return reason, reason:find("^no reference") ~= nil
  end
end

return judge
