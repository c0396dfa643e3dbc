local cuda_to_cpp = require("codegen.cuda_to_cpp")
local lists = require("core.lists")
local tokens = require("core.tokens")

local function spelt(code)
  local words = {}
  for i, token in ipairs(tokens.of(code)) do
    assert.equal(token.text, code:sub(token.first, token.last))
    words[i] = token.kind:sub(1, 1) .. ":" .. token.text
  end
  return table.concat(words, " ")
end

describe("the tokenizer of C and C++", function()
  for code, expected in pairs({
    ["a/b /* c */ // d\ne"] = "w:a m:/ w:b w:e",
    ['"/* no */" x "// no"'] = 'l:"/* no */" w:x l:"// no"',
    ["/* \" */ a /* ' */ b"] = "w:a w:b",
    [ [["a\"b\\" c]] ] = [[l:"a\"b\\" w:c]],
    [ [['"' a '\'' b]] ] = [[l:'"' w:a l:'\'' w:b]],
    ["1'000'000 + 0x1p-3f + .5e+2 u8'a'"] = "n:1'000'000 m:+ n:0x1p-3f m:+ n:.5e+2 w:u8 l:'a'",
    ['R"x( )" /* )x" a'] = 'w:R l:"x( )" /* )x" w:a',
    ['BAR"(" a'] = 'w:BAR l:"(" w:a',
    ["// one \\\n two\nthree"] = "w:three",
    ["// one \\\r\n two\r\nthree"] = "w:three",
    ["#error don't\na /* b */"] = "m:# w:error w:don m:' w:t w:a",
    ["/*/ a */ b /* never closed"] = "w:b",
  }) do
    it("splits " .. code:gsub("%c", " "), function()
      assert.equal(expected, spelt(code))
    end)
  end

  it("keeps every place and line when it blanks, whatever the text", function()
    math.randomseed(1)
    local pieces = { "/*", "*/", "//", '"', "'", "\\", "\n", "a", "1", " ", 'R"(', ')"', "/", "#" }
    for _ = 1, 2000 do
      local code = ""
      for _ = 1, math.random(20) do
        code = code .. pieces[math.random(#pieces)]
      end
      local plain = tokens.without_comments(code)
      assert.equal(code:gsub("[^\n]", " "), (tokens.masked(code):gsub("[^\n]", " ")))
      assert.equal(code:gsub("[^\n]", " "), (plain:gsub("[^\n]", " ")))
      spelt(code)
    end
  end)

  it("finds names, includes and comments only where they are real", function()
    local code = '#include "a.h"\n/*\n#include "b.h" */\n  # include <c>\nf("g /* wavemill: no */"); /* wavemill: x */'
    assert.same({ "c", "f", "include" }, lists.sorted_keys(tokens.names(code)))
    assert.same({ { "a.h" }, { "a.h", "c" } }, { tokens.includes(code), tokens.includes(code, true) })
    assert.same({ "/* wavemill: x */", 5 }, { tokens.comment(code, "^/%* wavemill:") })
  end)

  it("lets the rewriting for cpu pass over literals", function()
    local code = 'wk_user_code_follows; __device__ void f() { puts("__shared__ } asm(x)"); } static_assert(f);'
    assert.equal(code:gsub("__device__", ""), (cuda_to_cpp(code)))
  end)
end)
