-- Runs a matrix file in a sandbox and checks every value in it.

local axes = require("matrix.axes")
local fail = require("core.fail")
local families = require("matrix.families")
local fs = require("core.fs")
local input_file = require("matrix.input_file")
local lists = require("core.lists")
local settings = require("core.settings")
local spelling = require("core.spelling")
local text = require("core.text")

---One `family { ... }` of the file.
---@class Block
---@field family Family
---@field values table<string, Value[]> by axis
---@field where? fun(point: Point): any
---@field written? table<string, string> each path among its values as the file has it, which is what `where` sees
---@field search? integer how many of its points to try, in place of all
---@field search_seconds? number after which it chooses no more
---@field backend? Backend in place of one that a file describes
---@field label? string tells its search from others of the same line
---@field reads? table<string, boolean> gains the axes that `where` reads
---@field derive? fun(point: Point) sets the axes that follow from the others
---@field file string
---@field line integer

local MAX_STEPS = 20000000
local MAX_LIST = 100000
local MAX_SEARCH = 10000
local MAX_DEPTH = 100
local MAX_BYTES = 16 << 20
local MAX_MESSAGE = 1000

local matrix_file = {}

matrix_file.DEFAULT = "gen/matrix.lua"
---What a matrix file may use, `where` included. gen/commands/check.lua has the system enforce both.
matrix_file.MAX_MIB, matrix_file.MAX_SECONDS = 512, 5

---@param file string
---@param line integer
---@return any never
function matrix_file.out_of_memory(file, line)
  fail.at(file, line, "the matrix needs more than the limit of %d MiB of memory", matrix_file.MAX_MIB)
end

---Calls a user's function, turning its errors, and a loop without end, into one message.
---@param file string
---@param line integer blamed if the error names no line
---@param user_function function
---@param ... any
---@return any
function matrix_file.call(file, line, user_function, ...)
  local thread = coroutine.create(user_function)
  debug.sethook(thread, function()
    error(("this runs too long, past the limit of %d steps; is there a loop without end?"):format(MAX_STEPS), 2)
  end, "", MAX_STEPS)
  local succeeded, result = coroutine.resume(thread, ...)
  if succeeded then
    return result
  elseif fail.is_ours(result) then
    error(result, 0)
  elseif result == "not enough memory" then
    local place = debug.traceback(thread):match("\n\tmatrix:(%d+):")
    matrix_file.out_of_memory(file, tonumber(place) or line)
  end
  local said = type(result) == "string" and result:sub(1, MAX_MESSAGE) or "error() was given " .. axes.show(result)
  local named_line, message = said:match("^matrix:(%d%d?%d?%d?%d?%d?%d?%d?): (.*)")
  fail.at(file, tonumber(named_line) or line, "%s", message or said)
end

---@param list table
---@return boolean
local function is_list(list)
  local count = 0
  for _ in pairs(list) do
    count = count + 1
  end
  for i = 1, count do
    if list[i] == nil then
      return false
    end
  end
  return true
end

---@param axis Axis
---@param given any
---@param complain fun(message: string)
---@return Value[] values without repeats
local function check_values(axis, given, complain)
  local list, values, seen = type(given) == "table" and given or { given }, {}, {}
  if not is_list(list) then
    complain(axis.name .. " must be one value or a plain list of values")
  elseif #list == 0 then
    complain(axis.name .. " is an empty list, so the block has no points")
  end
  for _, value in ipairs(list) do
    local problem = axes.value_problem(axis, value)
    if problem then
      complain(problem)
    end
    local exact = type(value) == "number" and math.tointeger(value) or value
    if not seen[exact] then
      seen[exact], values[#values + 1] = true, exact
    end
  end
  return values
end

---The line that sets `key` in the block that starts at `line`.
---@param lines string[]
---@param line integer
---@param key string
---@return integer line
local function line_of(lines, line, key)
  local pattern = "%f[%w_]" .. key:gsub("%p", "%%%0") .. "[\"'%]]*%s*=%f[^=]"
  local depth = 0
  for number = line, #lines do
    local code = lines[number]:gsub("%-%-.*", "")
    depth = depth + #code:gsub("[^{]", "") - #code:gsub("[^}]", "")
    if code:find(pattern) then
      return number
    elseif depth <= 0 and code:find("}") then
      break
    end
  end
  return line
end

---Gives a block the files that it names.
---@param block Block
---@param axis Axis
---@param given any
---@param locate fun(name: string): string
---@param complain fun(message: string)
local function set_paths(block, axis, given, locate, complain)
  local paths, written = {}, block.written or {}
  for _, name in ipairs(check_values({ name = axis.name, text = true }, given, complain)) do
    ---@cast name string
    local path = input_file.from_user(name, locate(name))
    local problem = axes.value_problem(axis, path)
    if problem then
      local is_misplaced = path ~= name and fs.kind(settings.resolve(name))
      complain(problem .. (is_misplaced and "; a path in a matrix starts at the matrix's folder" or ""))
    elseif not written[path] then
      paths[#paths + 1], written[path] = path, name
    end
  end
  block.values[axis.name], block.written = paths, written
end

---@param family Family
---@param given any
---@param file string
---@param lines string[]
---@param line integer
---@param locate fun(name: string): string
---@return Block
local function check_block(family, given, file, lines, line, locate)
  if type(given) ~= "table" then
    fail.at(file, line, "write %s { axis = values, ... }", family.name)
  end
  for key, value in pairs(given) do
    if type(key) ~= "string" then
      fail.at(file, line, "%s belongs to no axis; put several values in { }", axes.show(value))
    end
  end
  local block = { family = family, values = {}, where = given.where, file = file, line = line }
  for _, key in ipairs(lists.sorted_keys(given)) do
    ---@param message string
    local function complain(message)
      fail.at(file, line_of(lines, line, key), "%s", message)
    end
    if family.axis[key] and family.axis[key].path then
      set_paths(block, family.axis[key], given[key], locate, complain)
    elseif family.axis[key] then
      block.values[key] = check_values(family.axis[key], given[key], complain)
    elseif key == "search" then
      if type(given.search) == "table" then
        complain("search takes one number, the most points to try")
      end
      block.search = check_values({ name = key, max = MAX_SEARCH }, given.search, complain)[1] --[[@as integer]]
    elseif key == "search_seconds" then
      if type(given[key]) ~= "number" or not (given[key] > 0 and given[key] < math.huge) then
        complain("search_seconds takes one number above zero, not " .. axes.show(given[key]))
      end
      block.search_seconds, block.search = given[key], block.search or MAX_SEARCH
    elseif key ~= "where" then
      local known = lists.concat(lists.sorted_keys(family.axis), { "search", "search_seconds", "where" })
      complain(('%s has no axis "%s"; %s'):format(family.name, key, spelling.suggest(key, known)))
    elseif type(block.where) ~= "function" then
      complain("where must be a function, such as function(p) return p.threads > 512 end")
    end
  end
  for _, axis in ipairs(family.axes) do
    if axis.required and not block.values[axis.name] then
      fail.at(file, line, "%s needs %s = ...", family.name, axis.name)
    end
  end
  return block
end

---@param first any
---@param last any
---@param step? any
---@return integer[]
local function range(first, last, step)
  for _, bound in ipairs({ first or false, last or false, step or 1 }) do
    if type(bound) ~= "number" or not math.tointeger(bound) then
      error("range(first, last, step) takes whole numbers", 2)
    end
  end
  step = step or 1
  if step < 1 or (last + 0.0 - first) / step >= MAX_LIST then
    error(("range needs a positive step and at most %d values"):format(MAX_LIST), 2)
  end
  local values = {}
  for value = first, last, step do
    values[#values + 1] = value
  end
  return values
end

---@param first any
---@param last any
---@return integer[]
local function pow2(first, last)
  for _, bound in ipairs({ first or false, last or false }) do
    if type(bound) ~= "number" or not math.tointeger(bound) or bound < 0 or bound > 62 then
      error("pow2(first, last) takes exponents from 0 to 62", 2)
    end
  end
  local values = range(first, last)
  for i, exponent in ipairs(values) do
    values[i] = 1 << exponent
  end
  return values
end

---@param file string
---@return string source
---@return string path
local function read_source(file)
  local is_default = file == matrix_file.DEFAULT
  local path = is_default and settings.resolve(file) or settings.find(file)
  if fs.kind(path) == "other" then
    fail.with("the matrix %s is not a regular file", file)
  end
  local source, problem = fs.read(path, MAX_BYTES + 1)
  if not source then
    fail.with("cannot read the matrix %s%s", problem, is_default and "; `wavemill init` writes one" or "")
  end
  ---@cast source string
  if #source > MAX_BYTES then
    fail.at(file, 1, "the file is larger than the limit of %d MiB", MAX_BYTES >> 20)
  elseif source:find("\0", 1, true) then
    fail.at(file, 1, "this is not plain text (UTF-16, perhaps); save it as UTF-8")
  end
  return text.as_typed(source), path
end

---What checking a block needs of the matrix file.
---@class Site
---@field file string
---@field line integer the block's
---@field line_of fun(key: string): integer the line that sets a key, for a message
---@field locate fun(name: string): string the path of a file that the matrix names
---@field check_block fun(family: Family, given: table): Block as for any family

---@param file string
---@param lines string[]
---@param line integer
---@param locate fun(name: string): string
---@return Site
local function site_of(file, lines, line, locate)
  local site = { file = file, line = line, locate = locate }
  function site.line_of(key)
    return line_of(lines, line, key)
  end
  function site.check_block(family, given)
    return check_block(family, given, file, lines, line, locate)
  end
  return site
end

---The file holds a handle in place of each block, so it cannot change values that have been checked.
local SEALED = {
  __newindex = function()
    error("a block cannot be changed once it is made; change its table first", 2)
  end,
}

---@param file string
---@param platform string
---@return Block[]
function matrix_file.load(file, platform)
  local lines, made, source, path = {}, {}, read_source(file)
  for line in (source .. "\n"):gmatch("(.-)\n") do
    lines[#lines + 1] = line
  end
  ---@param name string
  ---@return string
  local function locate(name)
    return name:find("^[/~]") and settings.resolve(name) or path:match("^.*/") .. name:gsub("^%./", "")
  end
  ---@type table<string, any>
  local globals, maker = families.maker.globals(locate), families.maker
  globals.platform, globals.pow2, globals.range = platform, pow2, range
  for name in ("assert error ipairs next pairs select tonumber tostring type"):gmatch("%S+") do
    globals[name] = _G[name]
  end
  -- Copies, so that the file cannot change wavemill's own.
  for _, library in ipairs({ "math", "string", "table" }) do
    globals[library] = {}
    for name, value in pairs(_G[library]) do
      globals[library][name] = value
    end
  end
  local names = families.names()
  for _, name in ipairs(lists.concat({ maker.word }, names)) do
    globals[name] = function(given)
      -- A block made by `return queue { ... }` in a helper has left that helper's frame.
      local caller = debug.getinfo(2, "l")
      local handle, line = setmetatable({}, SEALED), caller and caller.currentline or 1
      made[handle] = lists.contains(names, name) and check_block(families.get(name), given, file, lines, line, locate)
        or maker.block(given, site_of(file, lines, line, locate))
      return handle
    end
  end
  setmetatable(globals, {
    __index = function(_, name)
      local known = lists.concat(names, { maker.word, "platform", "pow2", "range" })
      error(('unknown name "%s": a word needs quotes, or %s'):format(name, spelling.suggest(tostring(name), known)), 2)
    end,
  })

  local chunk, problem = load(source, "=matrix", "t", globals)
  local result = matrix_file.call(file, 1, chunk or function()
    error(problem, 0)
  end)

  local blocks, visited = {}, {}
  ---@param item any a block, a list of such items, or false for none
  ---@param depth integer
  local function collect(item, depth)
    if made[item] then
      blocks[#blocks + 1] = made[item]
    elseif depth > MAX_DEPTH then
      fail.at(file, 1, "the returned lists are nested deeper than the limit of %d", MAX_DEPTH)
    elseif type(item) == "table" and is_list(item) and not visited[item] then
      visited[item] = true
      for _, inner in ipairs(item) do
        collect(inner, depth + 1)
      end
    elseif item ~= false then
      fail.at(file, 1, "the file must end with return { FAMILY { ... }, ... }; found %s", axes.show(item))
    end
  end
  collect(result, 1)
  maker.gather(blocks, platform)
  return blocks
end

return matrix_file
