-- Files, with plain Lua and coreutils.

local fail = require("core.fail")
local shell = require("core.shell")

local fs = {}

---@param problem string? as io and os give it, perhaps with a path in front
---@return string
local function cause_of(problem)
  return (tostring(problem):gsub("^.*: ", ""))
end

---@param path string
---@param limit? integer bytes
---@return string? content
---@return string? problem
function fs.read(path, limit)
  local file, problem = io.open(path, "rb")
  if not file then
    return nil, problem
  end
  local size = file:seek("end")
  file:seek("set")
  local content, read_problem = file:read(limit and (not size or size > limit) and limit or "a")
  file:close()
  if read_problem then
    return nil, path .. ": " .. read_problem
  end
  return content or ""
end

---@param path string
---@return boolean
function fs.exists(path)
  local file = io.open(path, "rb")
  return file ~= nil and file:close() == true
end

---@param path string
---@return boolean
function fs.is_folder(path)
  return fs.exists(path .. "/.")
end

---Whatever has this name, even if it cannot be read or would block.
---@param path string
---@return "file"|"other"|nil kind "file" for a regular file, or a link to one
function fs.kind(path)
  local quoted = shell.quote(path)
  local kind = shell.capture(("if [ -f %s ]; then echo file; elif [ -e %s ] || [ -L %s ]; then echo other; fi")
    :format(quoted, quoted, quoted))
  return kind ~= "" and kind or nil
end

---@param path string
---@return integer bytes 0 if it cannot be read
function fs.size(path)
  local file = io.open(path, "rb")
  local size = file and file:seek("end")
  return file and file:close() and size or 0
end

---A name beside `path` that no other process, and no user, has.
---@param path string
---@return string
function fs.partial_name(path)
  return ("%s.part-wavemill-%s"):format(path, shell.process_name())
end

---@type table<string, boolean>
local made = {}

---@param path string
function fs.make_folder(path)
  if not made[path] then
    local output, succeeded = shell.capture("mkdir -p -- " .. shell.quote(path))
    if not succeeded then
      fail.with("%s", output)
    end
    made[path] = true
  end
end

---Writes the file that is to be renamed to `path`.
---@param path string
---@param pieces string[]
---@return string partial its path
function fs.write_partial(path, pieces)
  fs.make_folder(path:match("^(.+)/") or ".")
  local partial = fs.partial_name(path)
  local file, problem = io.open(partial, "wb")
  if file then
    for _, piece in ipairs(pieces) do
      problem = problem or select(2, file:write(piece))
    end
    local _, close_problem = file:close()
    problem = problem or close_problem
  end
  if problem then
    os.remove(partial)
    fail.with("cannot write %s: %s", path, cause_of(problem))
  end
  return partial
end

---Replaces the file whole or not at all, and leaves it untouched if it already holds `content`.
---@param path string
---@param content string
function fs.write(path, content)
  if fs.read(path) ~= content then
    local partial = fs.write_partial(path, { content })
    local renamed, problem = os.rename(partial, path)
    if not renamed then
      os.remove(partial)
      fail.with("cannot write %s: %s", path, cause_of(problem))
    end
  end
end

---Adds a short line in one write, so that processes may add side by side.
---@param path string
---@param heading string what a new file starts with
---@param line string
function fs.append(path, heading, line)
  fs.make_folder(path:match("^(.+)/"))
  local file, problem = io.open(path, "ab")
  if file then
    file:write((file:seek("end") == 0 and heading or "") .. line)
    problem = select(2, file:close())
  end
  if type(problem) == "string" then
    fail.with("cannot write %s: %s", path, cause_of(problem))
  end
end

---@param from string
---@param to string
function fs.rename(from, to)
  local renamed, problem = os.rename(from, to)
  if not renamed then
    fail.with("cannot write %s: %s", to, cause_of(problem))
  end
end

---Renames a file to its name plus `suffix`, with a number if that is taken.
---@param path string
---@param suffix string
---@return string kept its new path
function fs.set_aside(path, suffix)
  local kept, number = path .. suffix, 1
  while fs.kind(kept) do
    number = number + 1
    kept = ("%s%s-%d"):format(path, suffix, number)
  end
  fs.rename(path, kept)
  return kept
end

---Removes a folder if it is empty.
---@param path string
function fs.remove_empty(path)
  made[path] = nil
  shell.capture("rmdir -- " .. shell.quote(path))
end

---@param folder string
---@return string[] names sorted; none if there is no such folder
function fs.list(folder)
  local names = {}
  if not fs.is_folder(folder) then
    return names
  end
  shell.stream("ls -1U -- " .. shell.quote(folder) .. " 2>/dev/null", function(name)
    names[#names + 1] = name
  end)
  table.sort(names)
  return names
end

---Only for a folder that this process has made; core/owned.lua removes the rest.
---@param path string
function fs.remove_tree(path)
  local output, succeeded = shell.capture("rm -rf -- " .. shell.quote(path))
  if not succeeded then
    fail.with("%s", output)
  end
  made = {}
end

return fs
