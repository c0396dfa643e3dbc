-- Copies templates into m4's output, where it has `#wavemill insert PATH` or includes them.
--
-- A source to measure gets the algorithm's own files, with #line marks, and keeps the device
-- vocabulary as includes. An exported header gets every file, without marks.

local fs = require("core.fs")
local includes = require("codegen.includes")
local lists = require("core.lists")
local overlay = require("core.overlay")
local settings = require("core.settings")
local tokens = require("core.tokens")

---A directive that matters here, or the lines between two.
---@class Piece
---@field kind "text"|"include"|"choice"|"insert"|"line"|"open"|"branch"|"close"
---@field text string
---@field lines integer
---@field words string[] what its pattern captured

local GUARD = "^#ifndef ([%w_]+)\r?\n#define %1\r?\n"
local DIRECTIVES = {
  { "choice", '^#if ([%w_]+)\n#include "([^"\n]+)"\n#else\n#include "([^"\n]+)"\n#endif\n' },
  { "include", '^#%s*include%s*"([^"\n]+)"[ \t\r]*\n' },
  { "insert", "^#wavemill insert ([^\n]+)\n" },
  { "line", '^#line (%d+) "([^\n]*)"\n' },
  { "open", GUARD },
  { "open", "^#%s*if[^\n]*\n" },
  { "branch", "^#%s*el[^\n]*\n" },
  { "close", "^#%s*endif[^\n]*\n" },
}

---@param content string
---@return Piece[]
local function split(content)
  local pieces, from = {}, 1
  content = content:gsub("^\239\187\191", "")
  content = content:sub(-1) == "\n" and content or content .. "\n"
  ---@param kind string
  ---@param last integer
  ---@param words any[]
  local function add(kind, last, words)
    local piece = content:sub(from, last)
    if piece ~= "" then
      pieces[#pieces + 1] = { kind = kind, text = piece, lines = select(2, piece:gsub("\n", "")), words = words }
    end
    from = last + 1
  end
  for at in ("\n" .. tokens.masked(content)):gmatch("()\n#") do
    for _, directive in ipairs(at >= from and DIRECTIVES or {}) do
      local found = { content:find(directive[2], at --[[@as integer]]) }
      if found[1] then
        add("text", at - 1, {})
        add(directive[1], found[2], { table.unpack(found, 3) })
        break
      end
    end
  end
  add("text", #content, {})
  return pieces
end

---@type table<OverlayFile, Piece[]>
local pieces_of = lists.memo(function(file)
  return split(tokens.replace_spans(file.content, function(_, text)
    return text:find("^/%* wavemill:") and text:gsub("[^\n]", "") or nil
  end))
end)

---Whether wavemill has this header with an include guard, so that a second copy adds nothing.
---@type table<string, boolean>
local is_guarded = lists.memo(function(name)
  local own = name:find("^templates/") and fs.read(settings.root .. "/" .. name)
  return own and ("\n" .. own):find("\n" .. GUARD:sub(2)) ~= nil or false
end)

---@param name string
---@return boolean
local function is_vocabulary(name)
  return (name:find("^templates/platform/") or name:find("^templates/abi/") or name:find("^[^/]*/[^/]*/module%.h$"))
    ~= nil
end

---@class Assembly
---@field skeleton string m4's output
---@field whole boolean for an exported header
---@field out string[]
---@field read table<string, boolean>
---@field held table<string, boolean> the files that it holds; one copied inside an #if counts only there

---@type fun(self: Assembly, pieces: Piece[], file: OverlayFile?)
local walk

---@param self Assembly
---@param name string
local function copy(self, name)
  local file = overlay.need(name)
  self.held[name], self.read[name] = true, true
  walk(self, pieces_of[file], file)
end

---@param self Assembly
---@param name string
---@return boolean kept whether it is left to the compiler
local function include(self, name)
  local once = self.whole and overlay.find(name) ~= nil or is_guarded[name]
  if includes.is_stand_in(name) or once and self.held[name] then
    return false
  elseif once and (self.whole or not is_vocabulary(name)) then
    copy(self, name)
    return false
  end
  self.held[name] = true
  return true
end

---Lays out a choice between two includes, of which the skeleton's constants may settle one.
---@param self Assembly
---@param choice Piece
---@return Piece[]
local function choose(self, choice)
  local macro, first, second = table.unpack(choice.words)
  local setting = self.skeleton:match("\n#define " .. macro .. " ([01])\n")
  if setting then
    return split(('#include "%s"'):format(setting == "1" and first or second))
  end
  local head, rest = choice.text:match("^(.-\n)(.*)")
  return lists.concat(split(head), split(rest))
end

function walk(self, pieces, file)
  local out, outer = self.out, {}
  local line, name, in_step = 1, file and file.name, not file
  ---@param piece string
  local function put(piece)
    if not in_step and name and not self.whole then
      out[#out + 1] = ('#line %d "%s"\n'):format(line, name)
    end
    out[#out + 1], in_step = piece, true
  end
  ---@param piece Piece
  local function take(piece)
    local kind, words = piece.kind, piece.words
    if kind == "include" then
      local included = includes.resolve(words[1], file)
      if include(self, included) then
        put(('#include "%s"\n'):format(included))
      else
        in_step = false
      end
    elseif kind == "insert" then
      copy(self, words[1])
      in_step = false
    elseif kind == "open" then
      put(piece.text)
      outer[#outer + 1] = self.held
      self.held = words[1] and self.held or setmetatable({}, { __index = self.held })
    elseif kind ~= "text" and outer[1] then
      put(piece.text)
      -- The compiler does not see the marks in a branch that it skips.
      in_step = self.held == outer[#outer] or next(self.held) == nil
      self.held = kind == "close" and table.remove(outer) or setmetatable({}, { __index = outer[#outer] })
    else
      put(piece.text)
    end
  end
  for _, piece in ipairs(pieces) do
    if piece.kind == "line" then
      line, name, in_step = tonumber(piece.words[1]) --[[@as integer]], piece.words[2], false
      self.held[name] = true
    else
      for _, part in ipairs(piece.kind == "choice" and choose(self, piece) or { piece }) do
        take(part)
      end
      line, in_step = line + piece.lines, in_step and piece.kind ~= "choice"
    end
  end
end

---@param skeleton string m4's output
---@param omitted? string[] for an exported header, the files that it has no use for
---@return string
---@return string[] read the files that were copied
return function(skeleton, omitted)
  local self = { skeleton = skeleton, whole = omitted ~= nil, out = {}, read = {}, held = {} }
  for _, name in ipairs(omitted or {}) do
    self.held[name] = true
  end
  walk(self, split(skeleton))
  return table.concat(self.out), lists.sorted_keys(self.read)
end
