-- compile-for-cpu.lua ROOT CXX FLAG... SOURCE -MD -MF LIST -o OUTPUT
--
-- Compiles CUDA or HIP C++ for the cpu platform: preprocesses it, turns what is not C++ into C++, compiles
-- that, and links it. -DWK_CHECKED instruments it for the race checker, and -DWK_FOR_AMD for lock-step too.

package.path = arg[1] .. "/gen/?.lua"

local cuda_to_cpp = require("codegen.cuda_to_cpp")
local precompiled = require("build.precompiled")
local shell = require("core.shell")
local takes_a_word = require("build.takes_a_word")
local vendor_headers = require("codegen.cuda.vendor_headers")

---An optimizer would remove or merge accesses that race.
local CHECKED = "-w -O0 -fno-plt -g1 -gdwarf-4 -fno-omit-frame-pointer -fno-builtin-memcpy -fno-builtin-memset"
  .. " -fno-builtin-memmove -U_FORTIFY_SOURCE -fno-sanitize=all"
---These are kept from the link, which would add the sanitizers' own runtimes.
local INSTRUMENTS = {
  gcc = {
    always = "-fno-isolate-erroneous-paths-dereference",
    checked = "-fsanitize=thread,alignment,bounds --param tsan-distinguish-volatile=1"
      .. " --param tsan-instrument-func-entry-exit=0",
    -- Variables stay in registers, but every access and branch stays where it is.
    in_any_order = "-Og -fno-inline -fno-tree-fre -fno-tree-dce -fno-tree-forwprop -fno-reorder-blocks"
      .. " -fno-thread-jumps -fno-ipa-pure-const -fno-ipa-reference-addressable -fno-shrink-wrap",
    lock_step = "-fsanitize-coverage=trace-pc",
  },
  clang = {
    always = "-fno-strict-float-cast-overflow -Wno-unused-command-line-argument",
    checked = "-fsanitize=thread,alignment,array-bounds -mllvm -tsan-distinguish-volatile"
      .. " -mllvm -tsan-instrument-func-entry-exit=0 -mllvm -tsan-instrument-read-before-write",
    lock_step = "-fsanitize-coverage=trace-pc,bb,no-prune",
  },
}
---Each conversion must stay right after its check; see runners/cpu/arithmetic.c.
local SATURATES = "-fsanitize=float-cast-overflow -fsanitize-recover=float-cast-overflow"
  .. " -fno-tree-sink -fno-tree-ter -fno-gcse"
local LINK = "-Wl,--wrap=__ubsan_handle_float_cast_overflow"
local CHECKED_LINK = "-Wl,--wrap=memcpy,--wrap=memmove,--wrap=memset,--wrap=__ubsan_handle_type_mismatch_v1"
  .. ",--wrap=__ubsan_handle_out_of_bounds"
local BROUGHT_BY_LIBRARIES = "#include <cuda_bf16.h>\\n#include <cuda_fp16.h>\\n"

local source, list, output = arg[#arg - 5], arg[#arg - 2], arg[#arg]
local own = arg[1] .. "/templates/platform/cuda/on_cpu"
local words, folders, has = table.move(arg, 2, #arg - 6, 1, {}), {}, {}
local blanks, is_first_folder = output .. ".headers", true
for i, word in ipairs(table.move(words, 1, #words, 1, {})) do
  has[word], folders[#folders + 1] = true, word:match("^%-I(.+)")
  if is_first_folder and folders[1] then
    is_first_folder = false
    table.insert(words, i, "-I" .. own)
    table.insert(words, i + 1, "-I" .. blanks)
  end
end
local for_checks = has["-DWK_CHECKED"] and CHECKED or ""
local compiler = shell.join(words) .. " " .. for_checks
local hidden = vendor_headers(source, own, folders)

---@return string command the compiler, less the flags that only its preprocessor takes
local function past_preprocessor()
  local kept = {}
  for i, word in ipairs(words) do
    kept[#kept + 1] = not (takes_a_word[words[i - 1]] or takes_a_word[word] or word:find("^%-[DIU]")) and word or nil
  end
  return shell.join(kept) .. " " .. for_checks
end

---@param path string
---@param change fun(content: string): string
local function edit(path, change)
  local file = io.open(path, "rb")
  local content = file and change(file:read("a"))
  if file and file:close() then
    file = assert(io.open(path, "wb"))
    assert(file:write(content))
    assert(file:close())
  end
end

---@param ... string the parts of a command
---@return integer? status if it failed
local function run(...)
  local succeeded, how, code = os.execute("exec " .. table.concat({ ... }, " "))
  return not succeeded and (how == "signal" and 128 or 0) + code or nil
end

---@return integer? status
local function compile()
  for _, name in ipairs(hidden) do
    local path = blanks .. "/" .. name
    local content = (name:find("^cublas") or name:find("^cusparse")) and BROUGHT_BY_LIBRARIES or ""
    run("mkdir -p", shell.quote(path:match("^(.*)/")))
    run("printf", shell.quote(content), ">" .. shell.quote(path))
  end
  local text, object, more = output .. ".ii", output .. ".o", {}
  local failure = run(compiler, shell.join({ "-E", "-x", "c++", source, "-MD", "-MF", list, "-o", text }))
  edit(list, function(rules)
    return (rules:gsub("%S*" .. blanks:match("[^/]*$"):gsub("%p", "%%%0") .. "/%S+", ""))
  end)
  if failure then
    return failure
  end
  local is_compiled = false
  edit(text, function(code)
    local flags = INSTRUMENTS[code:find("wk_compiler_is_clang;", 1, true) and "clang" or "gcc"]
    more[1] = flags.always
    more[2] = has["-DWK_CHECKED"] and flags.checked or ""
    more[3] = has["-DWK_FOR_AMD"] and flags.lock_step or has["-DWK_CHECKED"] and flags.in_any_order or ""
    more[4] = code:find("wk_saturates_by_handler;", 1, true) and SATURATES or ""
    code = cuda_to_cpp(code)
    is_compiled = flags == INSTRUMENTS.gcc
      and precompiled(past_preprocessor() .. " " .. table.concat(more, " "), code, object)
    return code
  end)
  return not is_compiled and run(compiler, table.concat(more, " "), shell.join({ "-c", text, "-o", object }))
    or run(compiler, shell.join({ object, "-o", output }), LINK, has["-DWK_CHECKED"] and CHECKED_LINK or "")
end

local status = compile()
os.remove(output .. ".ii")
os.remove(output .. ".o")
if hidden[1] then
  run("rm -r", shell.quote(blanks))
end
os.exit(status or 0)
