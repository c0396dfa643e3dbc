-- Running other programs. Every word that is not ours goes through shell.quote.

local shell = {}

---@param word string|integer
---@return string
function shell.quote(word)
  local plain = tostring(word)
  if plain:find("^[%w_./,+:=@-]+$") then
    return plain
  end
  return "'" .. plain:gsub("'", "'\\''") .. "'"
end

---@param words (string|integer)[]
---@return string
function shell.join(words)
  local quoted = {}
  for i, word in ipairs(words) do
    quoted[i] = shell.quote(word)
  end
  return table.concat(quoted, " ")
end

---Calls `on_line` with each line that the command prints.
---@param command string
---@param on_line fun(line: string)
---@return integer status as a shell gives it: 128 plus the signal for a killed command
function shell.stream(command, on_line)
  local pipe = assert(io.popen(command))
  for line in pipe:lines() do
    on_line(line)
  end
  local _, how, code = pipe:close()
  return (how == "signal" and 128 or 0) + (code or 0)
end

---@param command string
---@return string output standard output and error, without the last newline
---@return boolean succeeded
function shell.capture(command)
  local pipe = assert(io.popen("exec 2>&1; " .. command))
  local output = pipe:read("a")
  return (output:gsub("\n$", "")), pipe:close() == true
end

---@param program string
---@return boolean
function shell.exists(program)
  local _, found = shell.capture("command -v " .. shell.quote(program))
  return found
end

---@type integer?
local cores

---@return integer
function shell.cores()
  cores = cores or math.tointeger(tonumber((shell.capture("nproc")))) or 1
  return cores
end

---@type string?
local process_name

---@return string name of this process, unlike that of any other on a shared file system
function shell.process_name()
  process_name = process_name or shell.capture('echo "$(uname -n)-$PPID"'):gsub("[^%w.-]", "_")
  return process_name
end

return shell
