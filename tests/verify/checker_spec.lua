local Sandbox = require("support.sandbox")
local shell = require("core.shell")

local SANITIZE = "-fsanitize=address,undefined -fno-sanitize-recover=all"

describe("the checker", function()
  it("agrees with a brute-force search, on legal and illegal histories", function()
    local box = Sandbox.new()
    local program = shell.quote(box.path .. "/brute_force")
    local sources = "tests/verify/brute_force.c runners/history/*.c runners/common/point.c"
    local result = box:run(("cc -std=c11 -D_GNU_SOURCE -O2 -I. %s -o %s && %s"):format(sources, program, program))
    assert(result.ok, result.out .. result.err)
    local kinds = 0
    for kind, count in result.out:gmatch("([%a_]+)=(%d+)") do
      assert(tonumber(count) > 100, "too few histories are " .. kind)
      kinds = kinds + 1
    end
    assert.equal(7, kinds)
  end)
end)

describe("make lincheck", function()
  local box = Sandbox.new()

  local function check(content, more)
    local file = box:write("a history.jsonl", content)
    return box:make(shell.join({ "lincheck", "FILE=" .. file, "CFLAGS=" .. SANITIZE, more }))
  end

  local function line(op, arg, ret, call, finish)
    return ('{"proc":0,"op":%s,"arg":%s,"ret":%s,"call":%s,"end":%s}\n'):format(op, arg, ret, call, finish)
  end
  local function enqueue(value, call, finish)
    return line(0, value, 1, call, finish)
  end
  local function dequeue(value, call, finish)
    return line(1, 0, value, call, finish)
  end

  local legal = dequeue(8, 7, 8) .. enqueue(7, 1, 2) .. enqueue(8, 3, 4) .. dequeue(7, 5, 6) .. dequeue(0, 9, 9)

  it("accepts lines in any order", function()
    assert.equal("linearizable: 5 operations", check(legal).out)
  end)

  it("ignores CRLF, a BOM, blank lines, extra keys and a missing last line break", function()
    local dressed = legal:gsub("{", '{ "note": {"op": "x", "list": [1, 2.5]}, '):gsub("\n", "\r\n\r\n")
    assert.equal("linearizable: 5 operations", check("\239\187\191" .. dressed:gsub("%s+$", "")).out)
  end)

  it("keeps all 64 bits of a value", function()
    local a, b = "18446744073709551615", "18446744073709551614"
    local stored = enqueue(a, 1, 2) .. enqueue(b, 3, 4)
    assert.is_true(check(stored .. dequeue(a, 5, 6)).ok)
    assert.matches(("^violation: %s overtakes %s"):format(b, a), check(stored .. dequeue(b, 5, 6)).out)
  end)

  it("lets equal timestamps overlap", function()
    assert.is_true(check(enqueue(1, 1, 2) .. enqueue(2, 2, 3) .. dequeue(2, 4, 5) .. dequeue(1, 6, 7)).ok)
    assert.is_true(check(enqueue(1, 1, 2) .. dequeue(0, 2, 3)).ok)
    assert.is_false(check(enqueue(1, 1, 2) .. dequeue(0, 3, 3)).ok)
  end)

  it("refutes an EMPTY by a chain of values, and prints just those", function()
    local chain = enqueue(1, 0, 1) .. dequeue(1, 5, 6) .. enqueue(2, 3, 4) .. dequeue(2, 9, 10) .. dequeue(0, 2, 8)
    local result = check(enqueue(3, 20, 21) .. chain)
    assert.is_false(result.ok)
    assert.matches("^violation: EMPTY is reported while 2 values", result.out)
    assert.equal(5, select(2, result.out:gsub("\n  line [2-6]: ", "")))
    assert.is_nil(result.out:find("line 1:"))
  end)

  it("finds one swapped pair wherever it lies in a long history", function()
    for _, swapped in ipairs({ 1, 31, 32, 33, 500, 999 }) do
      local lines = {}
      for i = 1, 1000 do
        local out = i == swapped and i + 1 or i == swapped + 1 and i - 1 or i
        lines[i] = enqueue(i, 2 * i, 2 * i + 1) .. dequeue(out, 5000 + 2 * i, 5001 + 2 * i)
      end
      assert.matches(("^violation: %d overtakes %d\n"):format(swapped + 1, swapped), check(table.concat(lines)).out)
    end
  end)

  it("takes a refused value again, and checks FULL only against a given capacity", function()
    local retried = enqueue(1, 1, 2) .. line(0, 2, 0, 3, 4) .. dequeue(1, 5, 6) .. enqueue(2, 7, 8)
    assert.is_true(check(retried).ok)
    assert.is_true(check(retried, "CAPACITY=1").ok)
    assert.matches("^violation: FULL", check(retried, "CAPACITY=2").out)
  end)

  it("lets a call that never returned take effect at any later time, or never", function()
    local hung_enqueue, hung_dequeue = '{"op":0,"arg":9,"call":5}\n', '{"op":1,"call":5,"end":null}\n'
    assert.equal("linearizable: 2 operations, of which 1 never returned", check(hung_enqueue .. dequeue(9, 6, 7)).out)
    assert.is_true(check(hung_enqueue .. dequeue(0, 6, 7)).ok)
    assert.matches("^violation: 9 is dequeued before", check(hung_enqueue .. dequeue(9, 3, 4)).out)
    assert.is_true(check(enqueue(1, 1, 2) .. hung_dequeue .. dequeue(0, 6, 7)).ok)
    local early = check(enqueue(1, 1, 2) .. hung_dequeue .. dequeue(0, 3, 4)).out
    assert.matches("^violation: EMPTY.*from 5, never returning: dequeue", early)
    assert.is_false(check(enqueue(1, 1, 2) .. enqueue(2, 1, 2) .. hung_dequeue .. dequeue(0, 6, 7)).ok)
  end)

  local first = enqueue(7, 1, 2)
  for _, case in ipairs({
    { "an empty file", "\n\n", "jsonl: the history is empty" },
    { "a repeated value", first .. "\n" .. enqueue(7, 3, 4), ":3: 7 is enqueued twice, here and on line 1" },
    { "a line cut short", first .. '{"proc":0,"op":1,\n' .. first, ":2: the operation is cut short" },
    { "text that is not JSON", first .. "hello\n", ":2: this is not JSON" },
    { "a file cut short", first .. '{"proc":0,"op":1,', ":2: the operation is cut short" },
    { "a list", "[" .. first .. "]", ":1: this is JSON, but in another format; expected one object a line" },
    { "indented JSON", '{\n "history": [\n' .. first .. "]\n}\n", ":1: this JSON spans several lines" },
    { "a missing key", '{"op":0,"arg":7,"call":1,"end":2}', ':1: "ret" is missing' },
    { "no call that returned", '{"op":0,"arg":7,"ret":1,"call":1,"stop":2}', '"end" is missing from every line' },
    { "an unknown op", line(2, 7, 1, 1, 2), ':1: "op" must be 0' },
    { "a value past 64 bits", enqueue("18446744073709551616", 1, 2), ':1: "arg" must be a whole number' },
    { "a negative time", enqueue(7, -1, 2), ':1: "call" must be a whole number' },
    { "a fraction", enqueue(7.5, 1, 2), "not 7.5" },
    { "a number in quotes", enqueue('"7"', 1, 2), "without quotes" },
    { "an end before the call", enqueue(7, 3, 2), ':1: "end" is earlier' },
    { "a stored 0", enqueue(0, 1, 2), "could not be told from EMPTY" },
    { "UTF-16", "\255\254{\0", "save it as UTF-8" },
  }) do
    it("gives a message and no verdict for " .. case[1], function()
      local result = check(case[2])
      assert.is_false(result.ok)
      assert.equal("", result.out)
      assert.matches(case[3], result.err, 1, true)
    end)
  end

  it("refuses a file past the limit without reading it", function()
    local file = shell.quote(box.path .. "/huge.jsonl")
    assert.is_true(box:run("truncate -s 3G " .. file).ok)
    assert.matches("huge.jsonl: the history is past the limit of 2 GiB", box:make("lincheck FILE=" .. file).err)
  end)
end)
