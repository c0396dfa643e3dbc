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
---@field is_big_endian boolean
---@field fortran_shape? integer[] its extents, if its items are not in C's order

local npy = {}

---@param shape string such as "3, 4"
---@return number count
---@return integer[] extents those longer than 1
local function size_of(shape)
  local count, extents = 1.0, {}
  for digits in shape:gmatch("%d+") do
    local extent = tonumber(digits)
    count = count * extent
    if extent > 1 then
      extents[#extents + 1] = extent
    end
  end
  return count, extents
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
  local count, extents = size_of(shape)
  if fs.size(path) < at - 1 + length + count * tonumber(bytes) then
    return ("is cut short: it should hold %.0f items"):format(count)
  end
  return {
    path = path, type = (class == "b" and "u" or class) .. 8 * tonumber(bytes), count = math.tointeger(count),
    offset = at - 1 + length, is_big_endian = order == ">" and bytes ~= "1",
    fortran_shape = header:find("'fortran_order'%s*:%s*True") and #extents > 1 and extents or nil,
  }
end)

---@param path string
---@return Npy? file
---@return string? problem which follows the file's name in a sentence
function npy.header(path)
  local header = headers[path]
  if type(header) == "string" then
    return nil, header
  end
  return header
end

---As `header`, for a file whose items are used as they lie.
---@param path string
---@return Npy? file
---@return string? problem
function npy.open(path)
  local file, problem = npy.header(path)
  if not file then
    return nil, problem
  elseif file.is_big_endian then
    return nil, ('is big-endian; save a.astype("<%s%d")'):format(file.type:sub(1, 1), tonumber(file.type:sub(2)) // 8)
  elseif file.fortran_shape then
    return nil, "is in Fortran order; save numpy.ascontiguousarray(a), or a.T to keep its columns together"
  elseif file.count == 0 then
    return nil, "holds no items"
  end
  return file
end

---A checksum of each file's content.
---@type table<Npy, string>
npy.sums = lists.memo(function(file)
  return (shell.capture("cksum <" .. shell.quote(file.path)))
end)

return npy
