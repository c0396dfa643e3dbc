-- The user's cache of wavemill's own binaries, so that a new folder need not compile the runners again.
--
-- It holds each binary under the name that it has in build/, and for each compile, REQUEST.reads. A folder gets
-- copies, since compute nodes may not see the cache. Whatever goes wrong here only costs a compile.

local cache_home = require("build.cache_home")
local depfiles = require("build.depfiles")
local fs = require("core.fs")
local hash = require("core.hash")
local settings = require("core.settings")
local shell = require("core.shell")
local stamps = require("store.stamps")
local Toolchain = require("build.toolchain")

local KEPT_DAYS = 30

local cache = {}

---@type string|false|nil
local folder

---@param binary Binary
---@return string? folder nil if the binary is not for the cache
local function folder_for(binary)
  if folder == nil then
    -- A binary's key has its compiler's version, but not the words that CC may hold.
    local tools = hash(settings.get("CC") or "", settings.get("NVCC") or "", settings.get("HIPCC") or "")
    folder = cache_home and ("%s/%s-%s"):format(cache_home, (shell.capture("uname -m")), tools) or false
  end
  -- Hosts that share a home may differ in what -march=native means.
  local is_ours = not binary.source or binary.source.is_ours
  return is_ours and not binary.command:find("=native") and folder or nil
end

---@param binary Binary that is missing
---@return boolean whether it is there now
function cache.restore(binary)
  local from = folder_for(binary)
  for _, compiled in ipairs(from and (binary.needs[1] and binary.needs or { binary }) or {}) do
    local list = not Toolchain.locate(compiled).is_known and fs.read(("%s/%s.reads"):format(from, compiled.request))
    if list and list:sub(1, #stamps.HEADER) == stamps.HEADER then
      depfiles.adopt(compiled.request, stamps.adopt(list))
      Toolchain.locate(compiled)
    end
  end
  local kept = from and Toolchain.locate(binary).is_known and from .. binary.path:match("/[^/]*$")
  if not kept or fs.size(kept) == 0 then
    return false
  end
  local path = settings.work .. "/" .. binary.path
  local partial = fs.partial_name(path)
  fs.make_folder(path:match("^(.*)/"))
  local _, is_copied = shell.capture(shell.join({ "cp", "--", kept, partial }))
  if is_copied and os.rename(partial, path) then
    return true
  end
  os.remove(partial)
  return false
end

---@param binaries Binary[] that have just been compiled or linked
function cache.keep(binaries)
  local files, to = {}, nil
  for _, binary in ipairs(binaries) do
    if not binary.failed and folder_for(binary) then
      to, files[#files + 1] = folder_for(binary), binary
    end
  end
  if not to then
    return
  end
  local staging = fs.partial_name(to .. "/new")
  local words = { "cp", "-t", staging, "--" }
  shell.capture(("find %s -mindepth 1 -mtime +%d -delete; mkdir -p %s"):format(shell.quote(to:match("^(.*)/")),
    KEPT_DAYS, shell.quote(staging)))
  for _, binary in ipairs(files) do
    words[#words + 1] = settings.work .. "/" .. binary.path
    if binary.stamp then
      pcall(fs.write, ("%s/%s.reads"):format(to, binary.request), stamps.content(binary.stamp:match("^%x*")))
    end
  end
  shell.capture(("%s && mv -t %s -- %s/*; rm -r %s"):format(shell.join(words), shell.quote(to), shell.quote(staging),
    shell.quote(staging)))
end

return cache
