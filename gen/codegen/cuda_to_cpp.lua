-- Rewrites, in preprocessed CUDA or HIP, what no macro can turn into C++. Lines keep their numbers.
-- templates/platform/cuda/cpu/ has the rest, and leaves the words below to this.
--
--   __shared__ in a function   references to the block's own memory
--   __shared__ outside one     thread_local, since a worker thread runs one block of a kernel at a time
--   asm(...)                   a call that fails to compile, with a message
--   host functions             lose their bodies if they use <<< >>> or the runtime, which cpu lacks

local tokens = require("core.tokens")

local START = "wk_user_code_follows;"
local MARKS = { __global__ = true, __device__ = true }

---Blanks literals and directives, so that all brackets and words that remain are code.
---@param code string
---@return string masked of the same length
local function mask(code)
  return (tokens.masked(code):gsub("#[^\n]*", function(directive)
    return (" "):rep(#directive)
  end))
end

---@param declaration string masked, without its semicolon
---@return string[] names
local function declared_in(declaration)
  local names = {}
  declaration = declaration:gsub("__attribute__%s*%b()", ""):gsub("%b{}", " "):gsub("%b[]", ""):gsub("%b()", " ")
  for declarator in declaration:gsub("%b<>", " "):gmatch("[^,]+") do
    names[#names + 1] = declarator:match("([%a_][%w_]*)%s*$")
  end
  return names
end

---@param declaration string without __shared__ and its semicolon
---@param is_local boolean
---@param number integer
---@return string
local function shared(declaration, is_local, number)
  local masked = mask(declaration)
  local names, parts = declared_in(masked), {}
  if not masked:find("%f[%w_]extern%f[^%w_]") then
    if not is_local then
      return " thread_local " .. declaration .. ";"
    end
    local form = " struct wk_shared_# { %s; }; wk_shared_# &wk_shared_memory_# = wk_block_memory<wk_shared_#>();"
    parts[1] = form:gsub("#", number):format((declaration:gsub("%f[%w_]static%f[^%w_]", "")))
    for i, name in ipairs(names) do
      parts[i + 1] = ("auto &%s = wk_shared_memory_%d.%s;"):format(name, number, name)
    end
  elseif not is_local then
    return " thread_local " .. declaration .. ' __asm__("wk_dynamic_shared");'
  else
    local type_name = "wk_shared_" .. number
    local renamed = declaration:gsub("%f[%w_]extern%f[^%w_]", ""):gsub("%f[%w_]" .. names[1] .. "%f[^%w_]", type_name)
    parts[1] = (" typedef %s; %s &%s = *(%s *)wk_dynamic_shared;"):format(renamed, type_name, names[1], type_name)
  end
  return table.concat(parts, " ")
end

---@param masked string
---@param from integer
---@return integer at the semicolon that ends the declaration
local function end_of_declaration(masked, from)
  local at = masked:find("[;{]", from)
  while at and masked:sub(at, at) == "{" do
    at = masked:find("[;{]", masked:match("^%b{}()", at) or #masked + 1)
  end
  return at or #masked
end

---@param head string what stands before a brace outside all functions
---@return boolean whether declarations follow the brace
local function opens_scope(head)
  local plain = head:gsub("__attribute__%s*%b()", ""):gsub("alignas%s*%b()", ""):gsub("%b<>", "")
  local is_class = plain:find("%f[%w_]struct%f[^%w_]") or plain:find("%f[%w_]class%f[^%w_]")
  local is_namespace = plain:find("%f[%w_]namespace%f[^%w_]") or plain:find("^%s*extern%s*$")
  return (is_class and not plain:find("[(=]") or is_namespace) ~= nil
end

---@param head string the same
---@param masked string
---@param at integer the brace
---@return integer? last the closing brace, if this is a host function that cpu cannot compile
local function end_of_host_code(head, masked, at)
  local body = head:find("%)[%w%s]*$") and not head:find("__global__") and not head:find("__device__")
    and masked:match("^%b{}", at)
  local all = head .. (body or "")
  local uses_runtime = body and (all:find("<<%s*<") or all:find("%f[%w_]cuda%u") or all:find("%f[%w_]hip%u"))
  return uses_runtime and at + #body - 1 or nil
end

---@param code string
---@return string
local function rewrite(code)
  local masked, pieces, copied = mask(code), {}, 1
  ---@param first integer
  ---@param last integer
  ---@param replacement string
  local function replace(first, last, replacement)
    pieces[#pieces + 1], copied = code:sub(copied, first - 1) .. replacement, last + 1
  end
  ---@param first integer
  ---@param last integer
  ---@return string lines the line ends and line marks between them
  local function blank(first, last)
    return (code:sub(first, last):gsub("[^\n]+", function(line)
      return line:find("^# %d") and line or ""
    end))
  end
  -- `depth` counts the open braces, less those of namespaces, classes and extern "C".
  local at, statement, depth = 1, 1, 0
  while true do
    local first, last, word = masked:find("([%a_{};][%w_]*)", at)
    if not first or not last then
      return table.concat(pieces) .. code:sub(copied)
    end
    local mark = word:sub(1, 1)
    if mark == "{" and depth == 0 then
      local head = masked:sub(statement, first - 1)
      local is_open = opens_scope(head)
      last = not is_open and end_of_host_code(head, masked, first) or first
      if last > first then
        replace(first, last, "{ __builtin_trap();" .. blank(first, last) .. "}")
      end
      depth, statement = (is_open or last > first) and 0 or 1, last + 1
    elseif mark == "{" or mark == "}" or mark == ";" then
      depth = math.max(0, depth + (mark == "{" and 1 or mark == "}" and -1 or 0))
      last, statement = first, first + 1
    elseif MARKS[word] then
      replace(first, last, "")
    elseif word == "__shared__" then
      local start = math.max(copied, masked:find("%S", statement))
      local stop = end_of_declaration(masked, last)
      replace(start, stop, shared(code:sub(start, first - 1) .. code:sub(last + 1, stop - 1), depth > 0, first))
      last, statement = stop, stop + 1
    elseif (word == "asm" or word == "__asm__" or word == "__asm") and depth > 0 then
      local operands, after = masked:match("^[%w_%s]*()%b()()", last + 1)
      if operands and not code:find('^%(%s*""%s*[:)]', operands) then
        last = after - 1
        replace(first, last, "wk_inline_assembly()" .. blank(first, last))
      end
    end
    at = last + 1
  end
end

---@param code string wavemill's own headers, and then the user's code
---@return string
return function(code)
  local start = select(2, assert(code:find(START, 1, true)))
  return code:sub(1, start) .. rewrite(code:sub(start + 1))
end
