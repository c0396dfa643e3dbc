-- Splits C and C++ into tokens. Whatever reads or rewrites such code starts here, so that nothing mistakes
-- the inside of a comment or a literal for code.

---@class Token
---@field kind "word"|"number"|"literal"|"mark" a literal is a string or a character; a mark is one character
---@field text string
---@field first integer its place in the code
---@field last integer

local find, sub = string.find, string.sub

local RAW_PREFIXES = { R = true, LR = true, uR = true, UR = true, u8R = true }

local tokens = {}

---@param code string
---@param at integer
---@return integer last the end of the line, less its line feed; a backslash continues it
local function end_of_line(code, at)
  repeat
    at = find(code, "\n", at + 1, true) or #code + 1
  until at > #code or not find(sub(code, math.max(1, at - 2), at - 1), "\\\r?$")
  return at - 1
end

---@param code string
---@param at integer an opening quote
---@return integer? last the closing one; nil for a lone apostrophe, as in `#error don't`
local function end_of_quotes(code, at)
  local quote = sub(code, at, at)
  local stop = find(code, "[\\\n" .. quote .. "]", at + 1)
  while stop and sub(code, stop, stop) == "\\" do
    stop = find(code, "[\\\n" .. quote .. "]", stop + (sub(code, stop + 1, stop + 2) == "\r\n" and 3 or 2))
  end
  return stop and sub(code, stop, stop) == quote and stop or nil
end

---@param code string
---@param at integer a quote or an apostrophe
---@return integer? last the end of the literal that starts here, if one does
local function end_of_literal(code, at)
  local before = sub(code, math.max(1, at - 64), at - 1)
  if sub(code, at, at) == "'" then
    local separates_digits = find(before, "%f[%w_']%d[%w_.']*$")
    return not separates_digits and end_of_quotes(code, at) or nil
  end
  local delimiter = RAW_PREFIXES[sub(before, -4):match("[%w_]*$")] and code:match("^([^%s()\\]*)%(", at + 1)
  if delimiter then
    return select(2, find(code, ")" .. delimiter .. '"', at, true)) or #code
  end
  return end_of_quotes(code, at)
end

---Iterates over the comments and the literals.
---@param code string
---@return fun(): string?, integer, integer next gives "comment" or "literal", its first place and its last
function tokens.spans(code)
  local from = 1
  return function()
    for at in function() return (find(code, "[\"'/]", from)) end do
      local pair, kind, last = sub(code, at, at + 1), "comment", nil
      if pair == "//" then
        last = end_of_line(code, at)
      elseif pair == "/*" then
        last = select(2, find(code, "*/", at + 2, true)) or #code
      elseif sub(pair, 1, 1) ~= "/" then
        kind, last = "literal", end_of_literal(code, at)
      end
      from = (last or at) + 1
      if last then
        return kind, at, last
      end
    end
    return nil, 0, 0
  end
end

---@param code string
---@param replace fun(kind: "comment"|"literal", text: string): string? nil keeps it
---@return string
function tokens.replace_spans(code, replace)
  local pieces, from = {}, 1
  for kind, first, last in tokens.spans(code) do
    local replacement = replace(kind, sub(code, first, last))
    if replacement then
      pieces[#pieces + 1], from = sub(code, from, first - 1) .. replacement, last + 1
    end
  end
  return table.concat(pieces) .. sub(code, from)
end

---@param text string
---@return string spaces with the same line feeds
local function blank(text)
  return (text:gsub("[^\n]", " "))
end

---Comments become spaces, so all else keeps its line and its place.
---@param code string
---@return string
function tokens.without_comments(code)
  return tokens.replace_spans(code, function(kind, text)
    return kind == "comment" and blank(text) or nil
  end)
end

---The same for literals too, so that every word and bracket that remains is code.
---@param code string
---@return string
function tokens.masked(code)
  return tokens.replace_spans(code, function(_, text)
    return blank(text)
  end)
end

---@param code string
---@param start string a pattern, anchored
---@return string? comment the first that starts so
---@return integer line its first
function tokens.comment(code, start)
  for kind, first, last in tokens.spans(code) do
    if kind == "comment" and find(code, start, first) then
      return sub(code, first, last), select(2, sub(code, 1, first):gsub("\n", "")) + 1
    end
  end
  return nil, 0
end

---@param code string
---@return Token[] all but the comments
function tokens.of(code)
  local list, from = {}, 1
  ---@param kind string
  ---@param first integer
  ---@param last integer
  local function add(kind, first, last)
    list[#list + 1] = { kind = kind, text = sub(code, first, last), first = first, last = last }
  end
  ---@param stop integer the first place that is not plain code
  local function add_up_to(stop)
    local at = find(code, "%S", from)
    while at and at < stop do
      local kind, last = "word", select(2, find(code, "^[%a_$\128-\255][%w_$\128-\255]*", at))
      if not last then
        kind, last = "number", select(2, find(code, "^%.?%d[%w_.']*", at))
        while last and find(code, "^[eEpP][+-]", last) do
          last = select(2, find(code, "^[%w_.']*", last + 2))
        end
      end
      add(last and kind or "mark", at, last or at)
      at = find(code, "%S", (last or at) + 1)
    end
  end
  for kind, first, last in tokens.spans(code) do
    add_up_to(first)
    if kind == "literal" then
      add(kind, first, last)
    end
    from = last + 1
  end
  add_up_to(#code + 1)
  return list
end

---@param code string
---@return table<string, boolean> names the identifiers and keywords in it
function tokens.names(code)
  local names = {}
  for name in tokens.masked(code):gmatch("%f[%w_][%a_][%w_]*") do
    names[name] = true
  end
  return names
end

---@param code string
---@param with_angles? boolean `#include <...>` too
---@return string[] paths those of its `#include "..."` lines, whatever #if they stand under
function tokens.includes(code, with_angles)
  local paths = {}
  for opening, path in ("\n" .. tokens.without_comments(code)):gmatch('\n[ \t]*#[ \t]*include[ \t]*(["<])([^">\n]+)') do
    if opening == '"' or with_angles then
      paths[#paths + 1] = path
    end
  end
  return paths
end

return tokens
