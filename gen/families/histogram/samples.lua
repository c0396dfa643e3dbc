-- Tells what kind of file holds a user's samples, and gives it to the runner in a form that it reads
-- (runners/histogram/sample_file.h).

local column = require("import.column")
local decode = require("import.decode")
local fail = require("core.fail")
local fs = require("core.fs")
local npy = require("import.npy")
local shell = require("core.shell")
local streaming = require("matrix.streaming")

local MOST_BYTES, MOST_SAMPLES, HEAD_BYTES = 1 << 35, 0xFFFFFFFF, 4096
local OTHER_FORMATS = {
  ["^PK\3\4"] = "a zip archive, such as .npz or .xlsx; save one array as .npy, or one sheet as CSV",
  ["^\137PNG\r\n"] = "a PNG image; convert it to PGM, as with pngtopnm",
  ["^P[36]%s+[%d#][^\n]*\n"] = "a colour image; convert it to PGM, as with ppmtopgm",
}

local samples = { MOST_BYTES = MOST_BYTES }

---@class SampleFile
---@field path string
---@field name string as the user gave it
---@field type string that the samples are to have
---@field channels integer
---@field column? string
---@field is_raw boolean unless its content or a column says otherwise
---@field column_option string how the user names a column, for messages

---@param file SampleFile
---@return "npy"|"pgm"|"raw"|"text" format
---@return number? count of the samples, if that is known without reading them
local function format_of(file)
  local head = fs.read(file.path, HEAD_BYTES) or ""
  local width, height = head:gsub("#[^\r\n]*", ""):match("^P[25]%s+(%d+)%s+(%d+)%s+%d+%s")
  if head:find("^\147NUMPY") then
    return "npy", (npy.header(file.path) or {}).count
  elseif width then
    return "pgm", 1.0 * tonumber(width) * tonumber(height)
  end
  local extension = file.name:lower():match("%.(%a+)$")
  for start, what in pairs(extension == "bin" and {} or OTHER_FORMATS) do
    if head:find(start) then
      fail.with("%s is %s", file.name, what)
    end
  end
  if extension == "npy" or extension == "pgm" then
    fail.with("%s does not start as a .%s file does", file.name, extension)
  elseif file.is_raw and not file.column then
    return "raw", (fs.size(file.path) or 0) // streaming.size_of(file.type)
  end
  return "text"
end

---Reads no more than the start of the file.
---@param file SampleFile
---@return string? reason
function samples.too_large(file)
  local count = select(2, format_of(file)) or 0
  if (fs.size(file.path) or 0) > MOST_BYTES then
    return ("%s is larger than the limit of %d GiB"):format(file.name, MOST_BYTES >> 30)
  elseif count // file.channels > MOST_SAMPLES then
    return ("%s holds %.0f samples, and the limit is %d a channel"):format(file.name, count, MOST_SAMPLES)
  end
end

---@param file SampleFile
---@return table<string, Value> arguments for the runner
local function array_arguments(file)
  local header, problem = npy.header(file.path)
  local array = header or fail.with("%s %s", file.name, problem)
  return {
    file = file.path, file_name = file.name, file_form = "array", file_type = array.type,
    file_offset = array.offset, file_count = array.count, file_order = array.is_big_endian and "big" or "little",
    file_fortran_shape = array.fortran_shape and table.concat(array.fortran_shape, "x"),
  }
end

---@param file SampleFile
---@param scratch string
local function convert_pgm(file, scratch)
  if not shell.exists("pamtable") then
    fail.with("reading %s needs Netpbm; see `make doctor`", file.name)
  end
  local command = ("pamtable <%s 2>&1 >%s"):format(shell.quote(file.path), shell.quote(scratch))
  local problem, succeeded = shell.capture(command)
  if not succeeded then
    fail.with("cannot read the image %s: %s", file.name, (problem:gsub("^pamtable: ", "")))
  end
end

---@param file SampleFile
---@param scratch string
local function convert_text(file, scratch)
  local text = decode(file.path, file.name, "; a file of raw samples must be named *.bin")
  if file.column or file.name:lower():find("%.[ct]sv$") then
    fs.write(scratch, column.of_table(text, file.name, file.column, file.column_option))
  else
    fs.write(scratch, column.of_list(text, file.name))
  end
end

---@param file SampleFile
---@param scratch string a file that it may write
---@return table<string, Value> arguments for the runner
function samples.prepare(file, scratch)
  local format, arguments = format_of(file), { file = scratch, file_name = file.name }
  if file.column and format ~= "text" then
    fail.with("%s is not a table, so leave out %s", file.name, file.column_option)
  elseif format == "raw" then
    arguments.file = file.path
    return arguments
  elseif format == "npy" then
    return array_arguments(file)
  end
  fs.make_folder(scratch:match("^(.*)/"))
  if format == "pgm" then
    convert_pgm(file, scratch)
    arguments.file_form = "pixels"
  else
    convert_text(file, scratch)
    arguments.file_form = "lines"
  end
  return arguments
end

return samples
