-- Has GCC parse cpu's CUDA headers once for a user, and not for each kernel. They are most of a small kernel's compile.

local cache_home = require("build.cache_home")
local fs = require("core.fs")
local hash = require("core.hash")
local shell = require("core.shell")

local END_OF_HEADERS = "wk_user_code_follows;\n"

---@param compiler string
---@param headers string preprocessed
---@param scratch string
---@return string? path of their precompiled form
local function precompile(compiler, headers, scratch)
  local path = cache_home and ("%s/%s.gch"):format(cache_home, hash(compiler, headers))
  if path and not fs.exists(path) and pcall(fs.write, scratch, headers) then
    local partial = shell.quote(fs.partial_name(path))
    shell.capture(("mkdir -p %s && %s -c -x c++-header -fpreprocessed %s -o %s && mv %s %s || rm -f %s"):format(
      shell.quote(cache_home --[[@as string]]), compiler, shell.quote(scratch), partial, partial, shell.quote(path),
      partial))
  end
  return path and fs.exists(path) and not path:find('["\\\n]') and path or nil
end

---Compiles with the headers precompiled, and passes on what the compiler says.
---@param compiler string with all its flags but the preprocessor's
---@param code string preprocessed by GCC: those headers, and then the user's code
---@param object string
---@return boolean is_built if not, only a plain compile can tell whether the code is at fault
return function(compiler, code, object)
  local start, last = code:find('# 0 "<command-line>"', 1, true), select(2, code:find(END_OF_HEADERS, 1, true))
  local scratch = object .. ".ii"
  local path = start and last and precompile(compiler, code:sub(start, last), scratch)
  local said, is_built = "", false
  if path then
    -- The mark that leaves the headers would be out of place.
    local rest = code:sub(last + 1):gsub('^%s*# 0 "<command%-line>" 2\n', "")
    local text = ('%s#pragma GCC pch_preprocess "%s"\n%s'):format(code:sub(1, start - 1), path, rest)
    if pcall(fs.write, scratch, text) then
      said, is_built = shell.capture(compiler .. " " .. shell.join({ "-c", scratch, "-o", object }))
    end
    if not is_built and said:find("PCH") then
      os.remove(path) -- another version of the compiler made it
    end
  end
  os.remove(scratch)
  io.stderr:write(is_built and said ~= "" and said .. "\n" or "")
  return is_built
end
