-- The places that each search started from. results/rows/FAMILY.hints has a line for each search: a key of its space
-- and its device, then the places, split by tabs. A place is an index into each parameter's values.

local manifests = require("store.manifests")

local search_hints = {}

---@param family Family
---@param key string
---@return integer[][]? places nil if the search has not begun before
function search_hints.read(family, key)
  for _, entry in ipairs(manifests.read(family.name, "hints") or {}) do
    if entry:match("^%x+") == key then
      local places = {}
      for words in entry:gmatch("\t([^\t]*)") do
        local place = {}
        for index in words:gmatch("%d+") do
          place[#place + 1] = tonumber(index)
        end
        places[#places + 1] = place
      end
      return places
    end
  end
end

---@param family Family
---@param key string
---@param places integer[][]
function search_hints.add(family, key, places)
  local entries, words = manifests.read(family.name, "hints") or {}, { key }
  for i, place in ipairs(places) do
    words[i + 1] = table.concat(place, " ")
  end
  entries[#entries + 1] = table.concat(words, "\t")
  manifests.write(family.name, "hints", entries)
end

return search_hints
