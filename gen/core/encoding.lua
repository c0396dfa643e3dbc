-- Text files as editors and spreadsheets save them, turned into UTF-8 with line feeds.

local fail = require("core.fail")
local memo = require("core.text").memo

local encoding = {}

---What Windows-1252 has at 0x80 to 0x9F; its other bytes are their own code points.
local WINDOWS_1252 = {}
for _, code in utf8.codes("€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ") do
  WINDOWS_1252[#WINDOWS_1252 + 1] = code
end

---@param bytes string
---@return string? format string.unpack's name for a code unit, if this is UTF-16
local function utf16_unit(bytes)
  if bytes:find("^\255\254") or bytes:find("^[^\0]\0[^\0]\0") then
    return "<I2"
  elseif bytes:find("^\254\255") or bytes:find("^\0[^\0]\0[^\0]") then
    return ">I2"
  end
end

---@param bytes string
---@param unit string
---@param file string
---@return string
local function from_utf16(bytes, unit, file)
  local converted = memo(function(pair)
    return utf8.char((unit:unpack(pair)))
  end)
  local result = bytes:gsub("..", converted)
  if #bytes % 2 == 1 then
    fail.at(file, select(2, result:gsub("\n", "")) + 1, "the file is cut short in the middle of a character")
  end
  -- Surrogates came out as three bytes each; a pair of them is one character.
  return (result:gsub("\237([\160-\175])(.)\237([\176-\191])(.)", function(a, b, c, d)
    local high, low = (a:byte() & 15) << 6 | b:byte() & 63, (c:byte() & 15) << 6 | d:byte() & 63
    return utf8.char(0x10000 + (high << 10 | low))
  end))
end

---As gsub with plain strings, which is many times faster on a large file.
---@param text string
---@param old string
---@param new string
---@return string
local function replace(text, old, new)
  local pieces, from, at = {}, 1, text:find(old, 1, true)
  while at do
    pieces[#pieces + 1], from = text:sub(from, at - 1), at + #old
    at = text:find(old, from, true)
  end
  pieces[#pieces + 1] = text:sub(from)
  return table.concat(pieces, new)
end

---Leaves valid UTF-8 as it is, and reads anything else as Windows-1252.
---@param bytes string
---@return string
function encoding.to_utf8(bytes)
  if utf8.len(bytes) then
    return bytes
  end
  return (bytes:gsub("[\128-\255]", function(byte)
    return utf8.char(WINDOWS_1252[byte:byte() - 127] or byte:byte())
  end))
end

---@param bytes string
---@param file string for messages
---@return string text without byte order marks, which `cat` also leaves in the middle
function encoding.decode(bytes, file)
  local unit = utf16_unit(bytes)
  local text = encoding.to_utf8(unit and from_utf16(bytes, unit, file) or bytes)
  text = replace(replace(replace(text, "\239\187\191", ""), "\r\n", "\n"), "\r", "\n")
  local zero = text:find("\0", 1, true)
  if zero then
    local line = select(2, text:sub(1, zero):gsub("\n", "")) + 1
    fail.at(file, line, "this is not plain text; save it as UTF-8%s", bytes:find("^PK") and " CSV" or "")
  end
  return text
end

return encoding
