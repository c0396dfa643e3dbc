local Sandbox = require("support.sandbox")

describe("a mistake in the matrix", function()
  local function block(line)
    return ('return {\n  queue {\n    backend = "sfq",\n    %s\n  },\n}\n'):format(line)
  end

  local mistakes = {
    { "an unknown axis", block("capacty = 8,"), 4, 'no axis "capacty"; did you mean "capacity"?' },
    { "an unknown backend", 'return {\n queue {\n backend = { "sfg" } } }', 3, 'did you mean "sfq"?' },
    { "an unknown mode", block('mode = "balance",'), 4, 'did you mean "balanced"?' },
    { "an unknown family", "return {\n queu { } }", 2, 'did you mean "queue"?' },
    { "a word like no known one", block('mode = "zigzag",'), 4, 'unknown mode "zigzag"; known: ' },
    { "a word without quotes", block("mode = split,"), 4, "needs quotes" },
    { "a capacity that is no power of two", block("capacity = 1000,"), 4, "power of two, not 1000; try 512 or 1024" },
    { "zero", block("threads = { 512, 0 },"), 4, "threads must be from 1 to" },
    { "a negative number", block("chunk_ops = -4,"), 4, "not -4" },
    { "a fraction", block("block_size = 2.5,"), 4, "whole number, not 2.5" },
    { "not a number", block("threads = 0/0,"), 4, "whole number" },
    { "a number in quotes", block('threads = "512",'), 4, 'whole number, not "512"' },
    { "a list without braces", block("threads = 512, 1024,"), 2, "1024 belongs to no axis" },
    { "an empty list", block("threads = {},"), 4, "empty list" },
    { "a syntax error", block("threads = = 3,"), 4, "unexpected symbol" },
    { "no backend", "return { queue { threads = 4 } }", 1, "queue needs backend" },
    { "an empty file", "", 1, "must end with return" },
    { "no blocks", "return {}", 1, "no points" },
    { "a filter that rejects all", block("where = function() return false end,"), 2, "`where` rejects them all" },
    { "an unknown axis in a filter", block("where = function(p) return p.thread > 1 end,"), 4, '"threads"?' },
    { "a loop without end", "\nwhile true do end", 2, "runs too long" },
    { "one huge string", '\nlocal s = ("x"):rep(2000000000)', 2, "limit of 512 MiB" },
    { "a filter that doubles a string", block('where = function() local s = "x" for _ = 1, 99 do s = s .. s end end,'),
      4, "limit of 512 MiB" },
    { "a pattern without end", 'string.find(("a"):rep(99), ("a*"):rep(40) .. "b")', 1, "limit of 5 s" },
    { "recursion without end", "local function f() return 1 + f() end\nf()", 1, "stack overflow" },
    { "lists nested without end", "local t = {}\nfor _ = 1, 500000 do t = { t } end\nreturn t", 1, "limit of 100" },
    { "an error that is a table", "error({ located = true })", 1, "error() was given a table" },
    { "a changed library", "table.concat, string.format = nil\nreturn 1", 1, "must end with return" },
    { "a changed block", 'local b = queue { backend = "sfq" }\nb.values = 1', 2, "cannot be changed" },
    { "a reach outside the sandbox", 'os.execute("true")', 1, 'unknown name "os"' },
    {
      "too many points",
      block("threads = range(1, 90000), run_ms = range(1, 90000), chunk_ops = range(1, 90000),"),
      2,
      "limit of 100000 points",
    },
    { "UTF-16", "\255\254r\0e\0t\0", 1, "save it as UTF-8" },
  }

  for _, mistake in ipairs(mistakes) do
    local name, matrix, line, message = table.unpack(mistake)
    it("names file, line and cause for " .. name, function()
      local box = Sandbox.new()
      local result = box:make("-j matrix", matrix)
      assert.is_false(result.ok)
      assert.matches(("%s/matrix.lua:%d: "):format(box.path, line), result.err, 1, true)
      assert.matches(message, result.err, 1, true)
      assert.equal(1, select(2, result.err:gsub("make[^\n]*%*%*%*[^\n]*\n", ""):gsub("\n", "")))
      assert.same({ "matrix.lua" }, box:list("."))
    end)
  end

  it("names a matrix file that is missing", function()
    local result = Sandbox.new():make("matrix MATRIX=nowhere.lua")
    assert.matches("nowhere.lua: No such file", result.err, 1, true)
  end)
end)
