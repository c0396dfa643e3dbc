-- Reads the header of a NumPy .npy file.

local fs = require("core.fs")
local lists = require("core.lists")
local shell = require("core.shell")

local MAX_HEADER = 1 << 16

---@class Npy
---@field path string
---@field type string such as "f32"
---@field count integer
---@field offset integer of its items

local npy = {}

---@param shape string such as "3, 4"
---@return number count
---@return integer dimensions those longer than 1
local function size_of(shape)
  local count, dimensions = 1.0, 0
  for extent in shape:gmatch("%d+") do
    count, dimensions = count * tonumber(extent), dimensions + (tonumber(extent) > 1 and 1 or 0)
  end
  return count, dimensions
end

---@type table<string, Npy|string>
local headers = lists.memo(function(path)
  local start = fs.kind(path) == "file" and fs.read(path, MAX_HEADER)
  if not start then
    return "is not a file that can be read"
  elseif start:find("^PK\3\4") then
    return "is an .npz archive; save one array with numpy.save"
  elseif #start < 12 or not start:find("^\147NUMPY[\1\2\3]") then
    return "is not an .npy file"
  end
  local length, at = string.unpack(start:byte(7) == 1 and "<I2" or "<I4", start, 9)
  local header = start:sub(at, at + length - 1):gsub('"', "'")
  local descr, shape = header:match("'descr'%s*:%s*'(.-)'"), header:match("'shape'%s*:%s*%((.-)%)")
  local order, class, bytes = (descr or ""):match("^([<>|=]?)([biuf])([1248])$")
  if #header < length or not shape then
    return "has a header that is damaged or cut short"
  elseif not class or class .. bytes == "f1" then
    return ("holds %s, not integers or floats of up to 64 bits"):format(descr or "records")
  end
  local count, dimensions = size_of(shape)
  if order == ">" and bytes ~= "1" then
    return ('is big-endian; save a.astype("<%s%s")'):format(class, bytes)
  elseif header:find("'fortran_order'%s*:%s*True") and dimensions > 1 then
    return "is in Fortran order; save numpy.ascontiguousarray(a), or a.T to keep its columns together"
  elseif count == 0 then
    return "holds no items"
  elseif fs.size(path) < at - 1 + length + count * tonumber(bytes) then
    return ("is cut short: it should hold %.0f items"):format(count)
  end
  local item = (class == "b" and "u" or class) .. 8 * tonumber(bytes)
  return { path = path, type = item, count = math.tointeger(count), offset = at - 1 + length }
end)

---@param path string
---@return Npy? file
---@return string? problem which follows the file's name in a sentence
function npy.open(path)
  local header = headers[path]
  if type(header) == "string" then
    return nil, header
  end
  return header
end

---A checksum of each file's content.
---@type table<Npy, string>
npy.sums = lists.memo(function(file)
  return (shell.capture("cksum <" .. shell.quote(file.path)))
end)

return npy
