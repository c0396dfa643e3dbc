std = "lua53"
max_line_length = 120
exclude_files = { "build", "generated", "tests/released/folder" }
files["tests"] = { std = "+busted" }

local matrix = { read_globals = { "platform", "pow2", "range", "queue", "histogram", "reduce", "memory" } }
files["gen/matrix.lua"] = matrix
files["gen/matrices"] = matrix
files["tests/matrices"] = matrix
