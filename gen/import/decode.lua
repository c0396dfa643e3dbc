-- A text file as UTF-8 with line feeds. UTF-8, which wavemill writes, is read as it is. Any other file
-- goes to Python's charset-normalizer.

local fail = require("core.fail")
local fs = require("core.fs")
local overlay = require("core.overlay")
local python = require("core.python")
local shell = require("core.shell")

local NOT_TEXT, NO_LIBRARY = 3, 127

---@param bytes string
---@param at integer
---@return integer
local function line_at(bytes, at)
  return select(2, bytes:sub(1, at):gsub("\r\n", "\n"):gsub("[\r\n]", "")) + 1
end

---@param bytes string
---@return boolean whether they hold a UTF-8 character of several bytes
local function has_utf8(bytes)
  for at in bytes:gmatch("()[\194-\244][\128-\191]") do
    if utf8.len(bytes, at --[[@as integer]], at --[[@as integer]]) then
      return true
    end
  end
  return false
end

---@param bytes string UTF-8, but for stray bytes
---@return string text with a replacement character for each of those
local function without_strays(bytes)
  local pieces, from = {}, 1
  local _, stray = utf8.len(bytes)
  while stray do
    pieces[#pieces + 1], from = bytes:sub(from, stray - 1), stray + 1
    _, stray = utf8.len(bytes, from)
  end
  pieces[#pieces + 1] = bytes:sub(from)
  return table.concat(pieces, "\u{FFFD}")
end

---@param path string
---@param shown string
---@return string? text nil if the file is not text
local function converted(path, shown)
  local script = overlay.need("gen/import/decode.py").path
  local command = ("exec 2>&1; %s %s <%s"):format(python("charset_normalizer"), shell.quote(script), shell.quote(path))
  local pipe = assert(io.popen(command))
  local output = pipe:read("a")
  local succeeded, _, status = pipe:close()
  if succeeded or status == NOT_TEXT then
    return succeeded and output or nil
  elseif status ~= NO_LIBRARY then
    fail.with("cannot decode %s: %s", shown, output:match("([^\n]*)%s*$"))
  end
  return fail.with("%s is not UTF-8; save it as UTF-8, or install Python's charset-normalizer (see `make doctor`)",
    shown)
end

---@param path string
---@param shown string its name in messages
---@param advice? string ends the message for a file that is not text
---@return string text
return function(path, shown, advice)
  local text = fs.read(path) or fail.with("cannot read %s", shown)
  local _, stray = utf8.len(text)
  local has_zero = text:find("\0", 1, true)
  if stray and not has_zero and has_utf8(text) then
    fail.warn("%s:%d: the byte 0x%02X is not UTF-8, though other text in the file is; such bytes are read as \u{FFFD}",
      shown, line_at(text, stray), text:byte(stray))
    text = without_strays(text)
  elseif stray or has_zero then
    text = converted(path, shown) or fail.at(shown, line_at(text, assert(stray or has_zero)),
      "this is not UTF-8, UTF-16 or Windows-1252, or is cut short%s", advice or "")
  end
  -- `cat` leaves byte order marks in the middle.
  if text:find("\u{FEFF}", 1, true) then
    text = text:gsub("\u{FEFF}", "")
  end
  return text:find("\r", 1, true) and text:gsub("\r\n?", "\n") or text
end
