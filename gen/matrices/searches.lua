-- The worklist against a search by levels, and over each queue. docs/searches.md has the figures.

local both = { "worklist", "levels" }
local queues = { "batchq", "bq", "glfq", "gwfq", "sfq", "ymc" }

return {
  bfs { backend = both, queue = queues, graph = "road", scale = 20 },
  bfs { backend = both, queue = queues, graph = { "random", "rmat" }, scale = 19 },
  bfs { backend = both, graph = { "road", "random", "rmat" }, scale = { 16, 21 } },
  bfs { backend = "worklist", order = "priority", graph = { "random", "rmat" }, scale = { 16, 19, 21 } },
  sssp { backend = both, graph = "road", scale = { 20, 22 } },
  sssp { backend = both, graph = "road", scale = 22, weights = "log" },
  sssp { backend = both, graph = "random", scale = 21 },
  sssp { backend = both, graph = "rmat", scale = 20 },
  tree { backend = both, queue = queues, shape = "binomial", root = 2000, children = 8, chance = 0.124875, seed = 42 },
  tree { backend = both, queue = queues, shape = "binomial", root = 2000, children = 5, chance = 0.200014, seed = 7 },
  tree { backend = both, shape = "geometric", root = 4, depth_limit = 10, seed = 19 },
  tree { backend = both, queue = queues, shape = "geometric", root = 4, depth_limit = 13, seed = 29 },
}
