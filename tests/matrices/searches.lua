-- Every backend of the families that are built on the worklist, and the worklist on every queue.
return {
  worklist { backend = "blockwise", queue = { "batchq", "bq", "glfq", "gwfq", "sfq", "ymc" }, tasks = 20000 },
  bfs { backend = { "levels", "worklist" }, graph = { "random", "road", "rmat" }, scale = 10 },
  sssp { backend = { "levels", "worklist" }, graph = "road", scale = 8 },
  tree { backend = { "levels", "worklist" }, shape = "binomial", root = 200, children = 4, chance = 0.24 },
  tree { backend = { "levels", "worklist" }, shape = "geometric", depth_limit = 6 },
}
