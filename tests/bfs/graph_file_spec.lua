local Sandbox = require("support.sandbox")
local shell = require("core.shell")

describe("the graph reader", function()
  local box = Sandbox.new()
  local program = shell.quote(box.path .. "/print_graph")

  setup(function()
    local built = box:run("cc -std=c11 -D_GNU_SOURCE -I. -fsanitize=address,undefined -fno-sanitize-recover=all "
      .. "tests/bfs/print_graph.c runners/graph/format_*.c runners/graph/graph.c "
      .. "runners/graph/graph_file.c runners/graph/file_*.c runners/graph/edge_*.c "
      .. "runners/graph/vertex_ids.c -o " .. program)
    assert(built.ok, built.err)
  end)

  local function run(name, content, source)
    return box:run(("%s %s %s"):format(program, shell.quote(box:write(name, content)), source or ""))
  end

  local function read(name, content, source)
    local result = run(name, content, source)
    assert(result.ok, result.err)
    return result.out
  end

  local PATH = "1>2 2>1,3 3>2 4>"
  local banner = "%%MatrixMarket matrix coordinate real general\n"
  local clean = {
    ["a.mtx"] = { "%%MatrixMarket matrix coordinate real symmetric\n% note\n4 4 2\n2 1 0.5\n3 2 -1e3\n", PATH },
    ["a.graph"] = { "% note\n4 2\n2\n% note\n1 3\n2\n\n", PATH },
    ["a.gr"] = { "c note\np sp 4 4\na 1 2 7\nc\na 2 1 7\na 2 3 1\na 3 2 1\n", PATH },
    ["a.txt"] = { "# Nodes: 3\n# FromNodeId ToNodeId\n1 2\n2 1\n2 3\n", "1>2 2>1,3 3>" },
  }
  for name, case in pairs(clean) do
    it("reads " .. name .. " however it was saved", function()
      local text, expected = table.unpack(case)
      for _, dressed in ipairs({
        text,
        "\239\187\191" .. text:gsub("\n", "\r\n"),
        (text:gsub("\n", "\r")),
        (text:gsub(" ", "\t"):gsub("\n", " \n ")),
        (text:gsub("\n+$", "")),
        "\n" .. text:upper() .. "\n\n\26",
      }) do
        assert.equal(expected, read(name, dressed))
      end
    end)
  end

  for _, case in ipairs({
    { "a banner under any name", "a.txt", banner .. "2 2 1\n2 1 1\n", "1> 2>1" },
    { "DIMACS's edges, under any name", "a.col", "p edge 4 2\ne 1 2\ne 2 3\n", PATH },
    { "METIS's edge weights", "a.graph", "4 2 1\n2 9\n1 9 3 8\n2 8\n\n", PATH },
    { "METIS's sizes and weights", "a.graph", "4 2 111 2\n1 5 6 2 9\n1 5 6 1 9 3 8\n1 5 6 2 8\n1 5 6\n", PATH },
    { "METIS's blank line", "a.GRAPH", "3 1 000\n3\n\n1\n", "1>3 2> 3>1" },
    { "ids from 0, loops and repeats", "a.el", "1 0\n0 0\n1 0\n", "0>0 1>0,0" },
    { "gaps and 64-bit ids", "a.txt", "18446744073709551615 7\n7 256\n", "7>256 256> 18446744073709551615>7" },
    { "weights and attributes", "a.txt", "1 2 0,5\n2 3 {'a': 1, 'b': 2}\n3 1 # note\n", "1>2 2>3 3>1" },
    { "commas and a header", "a.csv", 'node_1,node_2\n"1","2"\n,\n2, 3,0.5\n', "1>2 2>3 3>" },
    { "pandas's floats", "a.csv", "u,v,w\n1.0,20.0,0.5\n", "1>20 20>" },
    { "NumPy's floats", "a.txt", "0.000000000000000000e+00 1.234500000000000000e+04 5.0e-01\n", "0>12345 12345>" },
    { "R's round numbers", "a.csv", "1e+05,7\n", "7> 100000>7" },
    { "named columns", "a.csv", 'sep=;\n;Kind;Target;Source\n0;"a;b";5;4\n', "4>5 5>" },
    { "KONECT's undirected graphs", "out.a", "% sym unweighted\n% 2 3 3\n1 2\n3 2\n", "1>2 2>1,3 3>2" },
    { "KONECT's directed graphs", "out.a", "% asym positive\n3 3 1\n1 2\n2 3 4 99\n3 1\n", "1>2 2>3 3>3,1" },
    { "KONECT's two sides", "out.a", "% bip unweighted\n% 3 2 2\n1 1\n1 2\n2 2\n", "1>3,4 2>4 3>1 4>1,2" },
    { "SNAP's undirected graphs", "a.txt", "# Undirected graph: a.txt\n1\t2\n", "1>2 2>1" },
    { "R's row names", "a.txt", '"from" "to"\n"1" 10 20\n"2" 20 10\n', "10>20 20>10" },
    { "pandas's row numbers", "a.csv", ",u,v\n0,1,2\n", "1>2 2>" },
    { "numbered edges", "a.csv", "edge_id,node1,node2\n1,10,20\n", "10>20 20>" },
    { "a title, and a header with a digit", "a.csv", "My roads\nsrc,dst,2hop\n1,2,5\n", "1>2 2>" },
    { "a weighted ring", "a.txt", "1 2 5\n2 3 7\n3 1 4\n", "1>2 2>3 3>1" },
    { "names", "a.csv", 'Source,Target\nNew York,"Rome, GA"\n7,C#\n', "New York>Rome, GA Rome, GA> 7>C# C#>" },
    { "names with no header", "a.txt", "p bo\nbo cy\n", "p>bo bo>cy cy>" },
  }) do
    it("reads " .. case[1], function()
      assert.equal(case[4], read(case[2], case[3]))
    end)
  end

  for _, case in ipairs({
    { "a.mtx", clean["a.mtx"][1]:gsub("%-1e3", "0"), "1>2:0.5 2>1:0.5,3:0 3>2:0 4>" },
    { "a.mtx", banner:gsub("real", "pattern") .. "2 2 1\n1 2\n", "1>2:1 2>" },
    { "a.gr", clean["a.gr"][1], "1>2:7 2>1:7,3:1 3>2:1 4>" },
    { "a.graph", "3 2 11\n5 2 9\n5 1 9 3 8\n5 2 8\n", "1>2:9 2>1:9,3:8 3>2:8" },
    { "a.txt", "1 2\n", "1>2:1 2>" },
    { "a.txt", "ann bo 2.5\nbo cy 1e3\n", "ann>bo:2.5 bo>cy:1000 cy>" },
    { "a.txt", "1 2 {'hue': 4, 'weight': 3}\n", "1>2:3 2>" },
    { "a.csv", "year;cost;from;to\n1999;0,25;1;2\n", "1>2:0.25 2>" },
    { "a.csv", "id,from,to\n1,7,ann\n", "7>ann:1 ann>" },
    { "out.a", "% sym unweighted\n1 2 7 1999\n", "1>2:1 2>1:1" },
  }) do
    it("reads the weights " .. case[3], function()
      assert.equal(case[3], read(case[1], case[2], "weights"))
    end)
  end

  it("reads past its buffer: many scattered ids, and one long line", function()
    local count, chain, star = 60000, {}, {}
    for i = 1, count do
      chain[i] = ("%u %u\n"):format(i * 0x9E3779B97F4A7C15, (i + 1) * 0x9E3779B97F4A7C15)
      star[i] = i + 1
    end
    assert.equal("60001 reached, depth 60000, sum 1800030000",
      read("a.txt", table.concat(chain), ("%u"):format(0x9E3779B97F4A7C15)))
    assert.equal("60001 reached, depth 2, sum 119999",
      read("a.graph", "60001 60000\n" .. table.concat(star, " ") .. ("\n1"):rep(count), count + 1))
  end)

  for _, case in ipairs({
    { "a.txt", "", "a.txt: the file is empty" },
    { "a.txt", "# note\n", ":1: the file has only comments" },
    { "a.csv", "from,to\n", ":1: the file lists no edges" },
    { "a.gz", "\31\139\8\0", ": this is compressed with gzip" },
    { "a.txt", "\255\2541\0", ": this is UTF-16" },
    { "a.txt", "1 2\n\0\0", ":2: this is not plain text" },
    { "a.txt", "1 2\n3\n", ":2: the edge's end is missing" },
    { "a.csv", "1,2\n1,,3\n", ":2: the edge's end is missing" },
    { "a.txt", "-1 -2\n", ':1: the edge\'s start must be a whole number from 0 to 18446744073709551615, not "-1"' },
    { "a.txt", "1 18446744073709551616\n", ":1: the edge's end must be a whole number" },
    { "a.txt", "1.5 2\n", 'not "1.5"' },
    { "a.txt", "1.000 2\n", 'not "1.000"' },
    { "a.csv", "1.23457E+11,2\n", 'not "1.23457E+11"' },
    { "a.txt", "9007199254740993.0 2\n", 'not "9007199254740993.0"' },
    { "a.txt", "0x10 2\n", 'not "0x10"' },
    { "a.txt", "1,234\t5,678\n", 'not "234 5"' },
    { "a.txt", "1 2\n2 \27cy\n", 'not "?cy"' },
    { "a.txt", "ann bo\ncy di\n", ":1: this may be a header or an edge" },
    { "a.csv", "from,to\nNA,1\n1,2\n2,3\n", ":2: this line has a name, but all later vertices are numbers" },
    { "a.txt", "5 4\n0 1\n1 2\n2 3\n3 4\n", ":1: this looks like counts of vertices and edges" },
    { "a.txt", "5 5 3\n2 1\n3 2\n5 1\n", ":1: this looks like Matrix Market's line of sizes" },
    { "a.csv", "0,1,0,1\n1,0,1,0\n0,1,0,1\n1,0,1,0\n", ":1: this looks like an adjacency matrix" },
    { "a.csv", "a,b,c\n0,4,0\n4,0,2\n0,2,0\n", ":2: this looks like an adjacency matrix" },
    { "a.txt", "1 10 20\n2 20 30\n3 30 10\n", ":1: the first column seems to number the rows; remove" },
    { "out.a", "% sym unweighted\n% 3 4 4\n1 2\n", ":3: the file lists 1 edges, but its second line gives 3" },
    { "a.txt", "1 2 3\n2 3 -1\n", ":2: the weight -1 is negative", "weights" },
    { "a.txt", "1 2 3\n2 3 nan\n", ':2: the edge\'s weight must be a number, not "nan"', "weights" },
    { "a.txt", "1 2 3\n2 3\n", ":2: the edge's weight is missing", "weights" },
    { "a.txt", "1 2\n2 3 3\n", ":2: this edge has a weight, but that of line 1 has none", "weights" },
    { "a.txt", "1 2 1,250\n", ":1: the comma of the weight 1,250 may mark thousands", "weights" },
    { "a.csv", "year,from,to\n1999,1,2\n", ':2: a further column has numbers; name it "weight"', "weights" },
    { "a.mtx", banner:gsub("general", "skew-symmetric"), ":1: a skew-symmetric matrix has negative", "weights" },
    { "a.txt", "1\t2 000\n", ":1: among tabs, a space before three digits" },
    { "a.txt", "#N/A\t1\n1\t2\n", ":1: #N/A is a spreadsheet's error value" },
    { "a.csv", ",a,b\n0,1,2\n", ":1: the first column seems to number the rows" },
    { "a.txt", "5 4\n2 3 4 5\n1\n", ":2: this line has 4 numbers and line 1 has 2" },
    { "a.txt", "3 3\n2 3\n1 3\n1 2\n", ":1: this looks like METIS's header" },
    { "a.txt", "3 4\n1 2\n2 3\n3 1\n1 3\n", ":1: this looks like counts" },
    { "a.mtx", "1 2\n", ":1: expected plain text that starts like" },
    { "a.mtx", banner:gsub("coordinate", "array"), ':1: a graph is a "matrix coordinate"' },
    { "a.mtx", banner .. "2 3 0\n", ":2: a graph's matrix must be square" },
    { "a.mtx", banner .. "2 2 2000000000\n1 2\n", ":3: the file ends after 1 of its 2000000000 entries" },
    { "a.mtx", banner .. "2 2 1\n1 2\n2 1\n", ":4: the file goes on" },
    { "a.mtx", banner .. "2 2 1\n0 1\n", ':3: the row must be a whole number from 1 to 2, not "0"' },
    { "a.mtx", banner .. "2000000000 2000000000 0\n", "rows must be a whole number from 1 to 268435456" },
    { "a.graph", "2000000000 0\n", ":1: METIS's number of vertices must be a whole number from 1 to 268435456" },
    { "a.graph", "3 2\n2\n1 3\n", ":3: the file ends after 2 of its 3 vertices" },
    { "a.graph", "2 1\n2\n\n1\n", ":4: the file goes on after its 2 vertices" },
    { "a.graph", "2 2\n2\n1\n", ":1: METIS's header gives 2 edges" },
    { "a.graph", "2 1 1\n2\n1\n", ":2: an edge's weight is missing" },
    { "a.graph", "2 1 2\n2\n1\n", ":1: each digit of METIS's fmt" },
    { "a.gr", "p sp 2000000000 0\n", ":1: the number of vertices must be a whole number from 1 to 268435456" },
    { "a.gr", "a 1 2 1\n", ":1: expected DIMACS's line" },
    { "a.gr", "p sp 2 1\na 1 3 1\n", ":2: the arc's end must be a whole number from 1 to 2" },
    { "a.gr", "p sp 2 2\na 1 2 1\n", ":2: the file ends after 1 of its 2 arcs" },
    { "a.gr", "p sp 2 0\na 1 2 1\n", ":2: the file goes on after its 0 arcs" },
  }) do
    it("says " .. case[3], function()
      local result = run(case[1], case[2], case[4])
      assert.is_false(result.ok)
      assert.matches(case[3], result.err, 1, true)
      assert.not_matches("Sanitizer", result.err)
    end)
  end

  it("reads a pipe, and names a folder, a missing file and a pipe without a writer", function()
    assert.equal("1>2 2>", box:run("echo 1 2 | " .. program .. " /dev/stdin").out)
    local function refusal(name)
      return box:run(("cd %s && %s %s"):format(shell.quote(box.path), program, name)).err
    end
    assert(box:run("cd " .. shell.quote(box.path) .. " && mkdir folder && mkfifo pipe").ok)
    assert.equal("folder: this is a folder", refusal("folder"))
    assert.equal("none: No such file or directory", refusal("none"))
    assert.equal("pipe: nothing writes to this pipe", refusal("pipe"))
  end)
end)
