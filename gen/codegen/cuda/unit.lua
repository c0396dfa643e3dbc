-- Preprocessed C++ as tokens that can be edited. The system's headers and all directives are left out of
-- them, and every line keeps its number.

local tokens = require("core.tokens")

---@class Unit
---@field text string[] of each token, as it was
---@field kind string[]
---@field partner table<integer, integer> of each bracket but angle brackets
---@field private code string
---@field private list Token[]
---@field private edited table<integer, string>
local Unit = {}
Unit.__index = Unit

local CLOSERS = { [")"] = true, ["]"] = true, ["}"] = true }
local OPENERS = { ["("] = true, ["["] = true, ["{"] = true }
local CUDA_WORDS = { "__device__", "__global__", "__shared__" }

---@param code string
---@return string view of the same length, with spaces for the system's headers and for directives
local function users_part(code)
  local parts, is_system, at, file = {}, {}, 1, ""
  while at <= #code do
    local stop = code:find("\n#", at, true) or #code
    local directive = code:match("^#[^\n]*", at) or ""
    local name, flags = directive:match('^# %d+ (".*")(.*)')
    file = name or file
    if name and flags:find("^ 1 3") then
      is_system[file] = true
    end
    parts[#parts + 1] = { file = file, skipped = #directive, body = code:sub(at + #directive, stop) }
    for _, word in ipairs(is_system[file] and CUDA_WORDS or {}) do
      is_system[file] = is_system[file] and not parts[#parts].body:find(word, 1, true)
    end
    at = stop + 1
  end
  for i, part in ipairs(parts) do
    parts[i] = is_system[part.file] and (" "):rep(part.skipped + #part.body) or (" "):rep(part.skipped) .. part.body
  end
  return table.concat(parts)
end

---@param code string
---@return Unit
function Unit.new(code)
  local self = { code = code, list = tokens.of(users_part(code)), text = {}, kind = {}, partner = {}, edited = {} }
  local open = {}
  for i, token in ipairs(self.list) do
    self.text[i], self.kind[i] = token.text, token.kind
    if OPENERS[token.text] then
      open[#open + 1], self.partner[i] = i, #self.list
    elseif CLOSERS[token.text] and open[1] then
      self.partner[i] = table.remove(open)
      self.partner[self.partner[i]] = i
    end
  end
  return setmetatable(self, Unit)
end

---@param at integer
---@param marks string
---@return boolean whether these marks start here, with nothing between them
function Unit:spells(at, marks)
  local token = self.list[at]
  return token ~= nil and token.kind == "mark" and self.code:sub(token.first, token.first + #marks - 1) == marks
end

---@param at integer
---@return integer after the next token, or the one after the brackets that open here
function Unit:skip(at)
  return (OPENERS[self.text[at]] and self.partner[at] or at) + 1
end

---@param at integer a `<`
---@return integer? closing if it opens a template's arguments
function Unit:closing_angle(at)
  local text, depth = self.text, 0
  while text[at] and text[at] ~= ";" and not CLOSERS[text[at]] do
    if self:spells(at, "<<") or self:spells(at, "<=") or self:spells(at, "->") then
      at = at + 1
    elseif text[at] == "<" and self.kind[at - 1] == "word" then
      depth = depth + 1
    elseif text[at] == ">" and (depth > 1 or not self:spells(at, ">=")) then
      depth = depth - 1
      if depth <= 0 then
        return at
      end
    end
    at = self:skip(at)
  end
end

---@param first integer
---@param last integer
---@return string code as it has been edited, on one line
function Unit:copy(first, last)
  local words = {}
  for i = first, last do
    local touches = i > first and self.list[i].first == self.list[i - 1].last + 1
    words[#words + 1] = (touches and "" or " ") .. (self.edited[i] or self.text[i])
  end
  return table.concat(words)
end

---@param first integer
---@param last integer
---@param replacement string
function Unit:replace(first, last, replacement)
  for i = first, last do
    self.edited[i] = (i == first and replacement or "") .. self.text[i]:gsub("[^\n]+", "")
  end
end

---@param at integer
---@param before string
---@param after string
function Unit:surround(at, before, after)
  self.edited[at] = before .. (self.edited[at] or self.text[at]) .. after
end

---@return string
function Unit:render()
  local pieces, from = {}, 1
  for i, token in ipairs(self.list) do
    if self.edited[i] then
      pieces[#pieces + 1], from = self.code:sub(from, token.first - 1) .. self.edited[i], token.last + 1
    end
  end
  return table.concat(pieces) .. self.code:sub(from)
end

return Unit
