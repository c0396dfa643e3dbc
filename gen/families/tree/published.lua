-- The sample trees of the Unbalanced Tree Search (Olivier et al., LCPC 2006), with their published counts.

---@class PublishedTree
---@field name string
---@field nodes integer
---@field depth integer
---@field leaves integer

---@type table<string, PublishedTree>
local TREES = {
  ["geometric 4 19 10"] = { name = "T1", nodes = 4130071, depth = 10, leaves = 3305118 },
  ["geometric 4 29 13"] = { name = "T1L", nodes = 102181082, depth = 13, leaves = 81746377 },
  ["binomial 2000 42 8 0.124875"] = { name = "T3", nodes = 4112897, depth = 1572, leaves = 3599034 },
  ["binomial 2000 7 5 0.200014"] = { name = "T3L", nodes = 111345631, depth = 17844, leaves = 89076904 },
}

local published = {}

---@param point Point|Row
---@return string key the same for all points on one tree
function published.key(point)
  return table.concat({ point.shape, point.root, point.seed, point.depth_limit or point.children, point.chance }, " ")
end

---@param point Point|Row
---@return PublishedTree?
function published.tree(point)
  return TREES[published.key(point)]
end

return published
