-- The bfs family: breadth-first search. docs/searches.md explains the axes.

return require("families.bfs.graphs").family({ axes = {}, columns = {}, grouped_by = {}, effort = 1 })
