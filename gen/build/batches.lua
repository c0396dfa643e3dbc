-- Compiles several drafts as one file, so that the heavy headers that they need are parsed once. Each is in a namespace
-- of its own, and its macros end with it. Each then gets a copy of the cubin, in which the runner finds its kernel.

local builder = require("build.builder")
local cubins = require("build.cubins")
local depfiles = require("build.depfiles")
local fs = require("core.fs")
local hash = require("core.hash")
local owned = require("core.owned")
local settings = require("core.settings")
local shell = require("core.shell")
local Toolchain = require("build.toolchain")

---A point that does not compile spoils its batch, so larger ones would gain less.
local MAX_SIZE = 8

---@param path string in WORK
---@return string
local function read(path)
  return fs.read(settings.work .. "/" .. path) or ""
end

---@param place integer
---@return string
local function namespace(place)
  return "wk_point" .. place
end

---@param members Binary[]
---@param pruned string the path of the file that they all include
---@return string
local function code_for(members, pruned)
  local lines, shared = { owned.BANNER .. " from several points. */" }, read(pruned)
  local own = read(members[1].source.path):gsub("\n#ifdef WK_PRUNED.*", "\n")
  for header in (own .. shared):gmatch('\n%s*#%s*include%s*([<"].-[>"])') do
    lines[#lines + 1] = ("#if __has_include(%s)\n#include %s\n#endif"):format(header, header)
  end
  for place, member in ipairs(members) do
    local path, saves, restores = member.source.path, "", ""
    for name in (read(path) .. shared):gsub("#%s*undef", "#define"):gmatch("#%s*define%s+([%w_]+)") do
      saves = ('%s#pragma push_macro("%s")\n'):format(saves, name)
      restores = ('%s#pragma pop_macro("%s")\n'):format(restores, name)
    end
    lines[#lines + 1] = ('%snamespace %s {\n#include "%s"\n}\n%s'):format(saves, namespace(place), path, restores)
  end
  return table.concat(lines, "\n")
end

---@param members Binary[]
---@param pruned string
---@return Binary
local function batch_of(members, pruned)
  local first, code = members[1], code_for(members, pruned)
  local path = ("%s/batch-%s.cu"):format(pruned:match("^(.*)/"), hash(code))
  owned.write(path, code)
  return Toolchain.locate({
    pattern = first.pattern,
    request = hash(first.request, code),
    command = first.command,
    fallback = first.fallback,
    input = shell.quote(path),
    needs = {},
    source = first.source,
    is_optional = true,
  })
end

---@param batch Binary that is built
---@param members Binary[]
local function share_out(batch, members)
  local cubin = read(batch.path)
  for place, member in ipairs(members) do
    depfiles.adopt(member.request, assert(batch.stamp):match("^%x+"))
    owned.write(Toolchain.locate(member).path, cubins.choose(cubin, namespace(place)))
  end
  os.remove(settings.work .. "/" .. batch.path)
end

---Those of a batch that fails are not built.
---@param drafts Binary[] whose sources are written
---@param pruned string the path of the file that they all include
---@param at_once integer how many batches there should be
---@param on_built? fun(draft: Binary)
return function(drafts, pruned, at_once, on_built)
  local due, open, groups, batches, members_of = {}, {}, {}, {}, {}
  for _, draft in ipairs(drafts) do
    due[#due + 1] = not builder.has_begun(draft) and draft or nil
  end
  local waves = math.ceil(#due / (at_once * MAX_SIZE))
  for _, draft in ipairs(due) do
    if #(open[draft.command] or {}) % math.ceil(#due / (at_once * waves)) == 0 then
      groups[#groups + 1] = {}
      open[draft.command] = groups[#groups]
    end
    table.insert(open[draft.command], draft)
  end
  for i, members in ipairs(groups) do
    batches[i] = batch_of(members, pruned)
    members_of[batches[i]] = members
  end
  builder.build(batches, {
    is_quiet = true,
    on_built = function(batch)
      share_out(batch, members_of[batch])
      for _, member in ipairs(members_of[batch]) do
        if on_built then
          on_built(member)
        end
      end
    end,
  })
end
