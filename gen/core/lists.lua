-- Lists and maps.

local lists = {}

---@param map table<string, any>
---@return string[]
function lists.sorted_keys(map)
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
function lists.index(list, wanted)
  for i = 1, #list do
    if list[i] == wanted then
      return i
    end
  end
end

---@param list any[]
---@param wanted any
---@return boolean
function lists.contains(list, wanted)
  return lists.index(list, wanted) ~= nil
end

---@param list any[]
---@param unwanted any[]
---@return any[]
function lists.without(list, unwanted)
  local rest = {}
  for _, item in ipairs(list) do
    if not lists.contains(unwanted, item) then
      rest[#rest + 1] = item
    end
  end
  return rest
end

---Joins lists into a new one.
---@param ... any[]
---@return any[]
function lists.concat(...)
  local all = {}
  for _, list in ipairs({ ... }) do
    table.move(list, 1, #list, #all + 1, all)
  end
  return all
end

---A table that fills itself: each key's value is computed once, when it is first read.
---@param compute fun(key: any): any
---@return table
function lists.memo(compute)
  return setmetatable({}, {
    __index = function(known, key)
      known[key] = compute(key)
      return rawget(known, key)
    end,
  })
end

return lists
