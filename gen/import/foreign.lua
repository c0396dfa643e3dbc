-- Names the files that people take for results, but that are in another format.

local foreign = {}

local SAVE = "save it as UTF-8 CSV"
local READS = "wavemill reads its own CSVs and those of the published queue harness"

---A file's first bytes, what they mean, and what to do.
local BINARY = {
  { "PK\3\4", "a workbook or an archive", SAVE },
  { "\208\207\17\224", "an Excel 97 workbook", SAVE },
  { "\31\139", "compressed with gzip", "unpack it first" },
  { "\253" .. "7zXZ", "compressed with xz", "unpack it first" },
  { "\40\181\47\253", "compressed with zstd", "unpack it first" },
  { "PAR1", "a Parquet file", SAVE },
  { "SQLite format", "an SQLite database", SAVE },
}

---Patterns for the start of a text, and what they mean.
local TEXT = {
  { '^%s*{%s*["}]', "JSON" },
  { '^%s*%[%s*["{%[%]]', "JSON" },
  { "^%s*<[!?%a][^\n]*>", "HTML or XML" },
  { '^"?Benchmark"?,"?Device"?,', "a CSV from NVBench" },
  { "%f[%w]name,iterations,real_time,", "a CSV from Google Benchmark" },
  { '"ID","Process ID",', "a CSV from Nsight Compute" },
  { '^{?"?Index"?,"?KernelName"?,', "a CSV from rocprof" },
}

---@param start string a file's first 16 bytes
---@return string? problem
function foreign.binary(start)
  for _, format in ipairs(BINARY) do
    if start:sub(1, #format[1]) == format[1] then
      return ("this is %s; %s"):format(format[2], format[3])
    end
  end
end

---@param text string
---@return string? problem
function foreign.text(text)
  local start = text:sub(1, 2048)
  for _, format in ipairs(TEXT) do
    if start:find(format[1]) then
      return ("this is %s; %s"):format(format[2], READS)
    end
  end
end

foreign.NO_HEADER = "no header: no line names the column gpu_name, so this may be another tool's format; " .. READS

return foreign
