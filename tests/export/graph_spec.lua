local Sandbox = require("support.sandbox")
local shell = require("core.shell")

describe("the example's graph reader and serial search", function()
  local box = Sandbox.new()

  local function search(content)
    local words = { "make", "-s", "-C", "examples/bfs", "QUEUES=", "BUILD=" .. box.path }
    return box:run(shell.join(words) .. " " .. shell.quote("GRAPH=" .. box:write("a graph.mtx", content)))
  end

  local general = "%%MatrixMarket matrix coordinate real general\n"
  local path = "% a path, and a vertex apart\n5 5 3\n2 1 0.5\n3 2 1e3\n4 3 -1\n"

  it("follows a general matrix one way, and a symmetric one both", function()
    assert.matches("^5 vertices, 3 edges; vertex 2 reaches 2 within 1 steps", search(general .. path).out)
    local symmetric = general:gsub("general", "symmetric") .. path
    assert.matches("^5 vertices, 6 edges; vertex 2 reaches 4 within 2 steps", search(symmetric).out)
  end)

  it("ignores a BOM, CRLF, tabs, letter case and blank lines", function()
    local dressed = "\239\187\191" .. (general:upper() .. path):gsub("\n", "\r\n\r\n"):gsub(" ", "\t")
    assert.equal(search(general .. path).out, search(dressed).out)
  end)

  it("cleans only what it made", function()
    assert.is_true(search(general .. path).ok)
    box:write("native-1048576-/notes.txt", "mine")
    box:write("my-own-folder/main.o", "mine")
    assert.is_true(box:run("make -s -C examples/bfs clean BUILD=" .. shell.quote(box.path)).ok)
    assert.same({ "notes.txt" }, box:list("native-1048576-"))
    assert.equal("mine", box:read("my-own-folder/main.o"))
  end)

  for content, message in pairs({
    ["1 2\n"] = ":1: expected plain text that starts like",
    [general:gsub("coordinate", "array")] = ':1: a graph is a "matrix coordinate"',
    [general .. "2 3 0\n"] = ":2: a graph's matrix must be square",
    [general .. "2 2 2\n1 2\n"] = ":3: the file ends after 1 of its 2 entries",
    [general .. "2 2 1\n1 2\n2 1\n"] = ":4: the file goes on",
    [general .. "2 2 1\n0 1\n"] = ':3: the row must be a whole number from 1 to 2, not "0"',
    [general .. "2 2 1\n1 1.5\n"] = ":3: the column must be a whole number",
  }) do
    it("says " .. message, function()
      local result = search(content)
      assert.is_false(result.ok)
      assert.matches(message, result.err, 1, true)
    end)
  end
end)
