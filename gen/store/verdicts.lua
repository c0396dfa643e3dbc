-- What is found out about a row after its run, as by comparing it with other rows. A verdict is a few cells
-- that replace the row's own while its status is `ok`. Of each topic, the newest counts.
--
-- results/rows/FAMILY/KEY-TOPIC-TIME.verdict is written as a row is, under `wavemill-verdict 1`. An empty
-- cell clears the row's.

local lists = require("core.lists")
local store = require("store.rows")

local verdicts = {}

---@param family Family
---@param standing Standing
---@param topic string
---@return Row cells none if there is no verdict
function verdicts.read(family, standing, topic)
  local stored = standing.verdicts[topic]
  return stored and store.read(family, stored.file) or {}
end

---Stores it, unless it is the verdict that stands.
---@param family Family
---@param standing Standing
---@param topic string in lower case
---@param cells Row
function verdicts.pass(family, standing, topic, cells)
  local old, is_new = verdicts.read(family, standing, topic), false
  for _, column in ipairs(lists.concat(lists.sorted_keys(old), lists.sorted_keys(cells))) do
    is_new = is_new or old[column] ~= cells[column]
  end
  if is_new then
    local time = math.max(store.now(), (standing.verdicts[topic] or { time = 0 }).time + 1e-5)
    store.write(family, ("%s-%s-%.6f.verdict"):format(standing.key, topic, time), "verdict", cells)
  end
end

---@param family Family
---@param standing Standing
---@param row Row which gains the cells of its verdicts
function verdicts.apply(family, standing, row)
  if row.status ~= "ok" or not next(standing.verdicts) then
    return
  end
  for _, topic in ipairs(lists.sorted_keys(standing.verdicts)) do
    for column, cell in pairs(verdicts.read(family, standing, topic)) do
      row[column] = cell ~= "" and cell or nil
    end
  end
end

return verdicts
