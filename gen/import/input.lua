-- A file that the user names for reading: a regular file, a pipe, or `-` for standard input.

local fail = require("core.fail")
local fs = require("core.fs")
local shell = require("core.shell")

local WAIT_SECONDS = 5
---Runs a command with a pipe as its standard input. Opening a named pipe waits for a writer, so a
---timer races it.
local OPEN_PIPE = [[
seconds=$1 path=$2 name=$3; shift 3
sleep "$seconds" & timer=$!
{ kill "$timer"; exec "$@"; } <"$path" & reader=$!
trap 'kill "$timer" "$reader" 2>/dev/null; exit 130' HUP INT TERM
if wait "$timer" 2>/dev/null; then
  kill "$reader"
  printf 'wavemill: cannot read %s: it is a pipe, and no program has opened it for writing in %s s\n' \
    "$name" "$seconds" >&2
  exit 2
fi
wait "$reader"
]]

local input = {}

---@param name string as the user gave it
---@return boolean
local function is_standard_input(name)
  return name == "-" or name == "/dev/stdin"
end

---A shell command that runs a program with the input as its standard input.
---@param path string
---@param name string as the user gave it
---@param words (string|integer)[] the program and its arguments
---@return string
function input.command(path, name, words)
  local kind = fs.kind(path)
  if is_standard_input(name) then
    return shell.join(words)
  elseif fs.is_folder(path) then
    fail.with("cannot read %s: it is a folder", name)
  elseif kind == "other" and not select(2, shell.capture("test -p " .. shell.quote(path))) then
    fail.with("cannot read %s: it is neither a regular file nor a pipe", name)
  elseif kind == "other" and not select(2, shell.capture("test -r " .. shell.quote(path))) then
    fail.with("cannot read %s: Permission denied", name)
  elseif kind == "other" then
    return shell.join({ "sh", "-c", OPEN_PIPE, "sh", WAIT_SECONDS, path, name }) .. " " .. shell.join(words)
  end
  local _, problem = fs.read(path, 1)
  if problem then
    fail.with("cannot read %s: %s", name, problem:match("[^:]*$"):sub(2))
  end
  return shell.join(words) .. " <" .. shell.quote(path)
end

---Calls `use` with the path of a regular file that holds the input: itself, or a temporary copy.
---@generic T
---@param path string
---@param name string as the user gave it
---@param max_bytes integer
---@param use fun(path: string): T?
---@return T
function input.as_file(path, name, max_bytes, use)
  local copy_command = input.command(path, name, { "head", "-c", max_bytes + 1 })
  local copy = (is_standard_input(name) or fs.kind(path) ~= "file") and shell.capture("mktemp")
  local finished, outcome = xpcall(function()
    if copy then
      local problem, copied = shell.capture(copy_command .. " >" .. shell.quote(copy))
      if not copied then
        fail.with("%s", (problem:gsub("^wavemill: ", "")))
      end
    end
    if fs.size(copy or path) > max_bytes then
      fail.with("%s is larger than the limit of %d MiB", name, max_bytes >> 20)
    end
    return use(copy or path)
  end, fail.describe)
  if copy then
    os.remove(copy)
  end
  if not finished then
    error(outcome, 0)
  end
  return outcome
end

return input
