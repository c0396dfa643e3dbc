local result_file = require("import.result_file")
local Sandbox = require("support.sandbox")
local sheet = require("import.sheet")
local sheets = require("support.sheets")

describe("reading a results file", function()
  local box = Sandbox.new()
  local rows = {
    { gpu_name = "Kärte 𝛑", succ_mops = "1234.5" },
    { gpu_name = "Kärte 𝛑", succ_mops = "8.125", threads = 32768, mode = "split", producer_percent = 25 },
  }
  local clean = sheets.queue(rows)
  local header = clean:match("[^\n]*\n")

  local function read(content)
    return result_file.read(box:write("in.csv", content), "in.csv").rows
  end

  local function each_line(content, change)
    return (content:gsub("[^\n]+", change))
  end

  local function utf16(content, format)
    local units = { format:pack(0xFEFF) }
    for _, code in utf8.codes(content) do
      local beyond = code - 0x10000
      units[#units + 1] = beyond < 0 and format:pack(code)
        or format:pack(0xD800 + (beyond >> 10)) .. format:pack(0xDC00 + (beyond & 1023))
    end
    return table.concat(units)
  end

  local german = clean:gsub(",", ";"):gsub("(%d)%.(%d+;)", "%1,%2"):gsub("13,0", "13.0")

  it("gives the cells of a clean file", function()
    local found = read(clean)
    assert.same({ "Kärte 𝛑", "1234.5", "512" }, { found[1].gpu_name, found[1].succ_mops, found[1].threads })
    assert.same({ [2] = "25" }, { found[1].producer_percent, found[2].producer_percent })
  end)

  it("allows for rounding in a rate and its counts", function()
    for _, row in ipairs({ { succ_mops = 0, enq_success = 150000 }, { succ_mops = 2090, enq_success = "1.0E+09" } }) do
      assert.equal("ok", read(sheets.published({ row }))[1].status)
    end
  end)

  it("calls a contradictory row wrong if it was imported before", function()
    local stored = sheets.queue({ { succ_mops = 5, enq_success = 1, stale = 1 } }):gsub("stale", "imported")
    local row = read(stored)[1]
    assert.same({ "wrong" }, { row.status, row.succ_mops })
  end)

  it("reads Windows-1252", function()
    assert.equal("Kärte €", read(sheets.queue({ { gpu_name = "K\228rte \128", succ_mops = 1 } }))[1].gpu_name)
  end)

  it("keeps UTF-8 that has a stray byte, names the byte's line, and needs no Python for either", function()
    local result = box:make("import PYTHON=no-such-python FILE=" .. box:write("in.csv", clean
      .. sheets.queue({ { gpu_name = "Caf\233", succ_mops = 1 } })))
    assert.matches("in.csv:5: the byte 0xE9 is not UTF-8", result.err, 1, true)
    local stored = box:read("results/queue.csv")
    assert.matches("\nKärte 𝛑,", stored, 1, true)
    assert.matches("\nCaf\u{FFFD},", stored, 1, true)
  end)

  it("says what another encoding needs", function()
    local result = box:make("import PYTHON=no-such-python FILE=" .. box:write("in.csv", utf16(clean, "<I2")))
    assert.matches("in.csv is not UTF-8; save it as UTF-8, or install Python's charset-normalizer", result.err, 1, true)
  end)

  it("keeps headings as spelt where they differ only in case", function()
    local parsed = sheet.parse("GPU Name,CACHE,cache\na,1,2", "in.csv")
    assert.same({ { gpu_name = "a", CACHE = "1", cache = "2" } }, parsed.rows)
  end)

  it("does not take the bars of a compiler's message for delimiters", function()
    assert.equal("7 | x | y", sheet.parse("gpu_name,reason,n\na,7 | x | y,1\nb,8 | x | y,2", "in.csv").rows[1].reason)
  end)

  for name, content in pairs({
    ["semicolons and decimal commas"] = german,
    ["thousands separators"] = german:gsub("1234,5", "1.234,5"):gsub("32768", "32.768")
      :gsub("617558625", "617 558 625"),
    ["quoted thousands"] = clean:gsub("1234%.5", '"1,234.5"'):gsub("32768", '"32,768"'),
    ["whole numbers with decimals"] = clean:gsub(",512,", ",512.00,"):gsub(",%-1,", ",-1.0,"),
    ["tabs"] = clean:gsub(",", "\t"),
    ["a BOM and CRLF"] = "\239\187\191" .. clean:gsub("\n", "\r\n"),
    ["UTF-16, little-endian"] = utf16(clean, "<I2"),
    ["UTF-16, big-endian"] = utf16(clean, ">I2"),
    ["UTF-16 with no byte order mark"] = utf16(clean, "<I2"):sub(3),
    ["reordered columns"] = each_line(clean, function(line)
      return (line:gsub("^([^,]*),(.*)", "%2,%1"))
    end),
    ["capitals and spaces in the header"] = header:upper():gsub("_", " "):gsub(",", " , ") .. clean:sub(#header + 1),
    ["blank rows"] = clean:gsub("\n", "\n\n,,,,\n"),
    ["a title"] = 'Results, "final" run\n\n' .. clean,
    ["a repeated header"] = sheets.queue({ rows[1] }) .. "\239\187\191" .. sheets.queue({ rows[2] }),
    ["every cell quoted"] = each_line(clean, function(line)
      return '"' .. line:gsub(",", '","') .. '"'
    end),
    ["no last line end"] = clean:sub(1, -2),
  }) do
    it("gives the same rows with " .. name, function()
      assert.same(read(clean), read(content))
    end)
  end

  for name, case in pairs({
    ["an empty file"] = { "", 1, "empty" },
    ["no header"] = { clean:sub(#header + 1), 1, "no header" },
    ["a missing column"] = { clean:gsub("threads", "lanes"), 1, "lacks threads" },
    ["a column named twice"] = { clean:gsub("commit", "threads"), 1, "threads twice" },
    ["a row cut short"] = { clean:sub(1, -60), 3, "cut short" },
    ["an open quote"] = { clean .. '"Card', 4, "never closed" },
    ["half a UTF-16 character"] = { utf16(clean, "<I2"):sub(1, -4), 1, "cut short" },
    ["too many cells"] = { clean:gsub("1234%.5", "1234,5"), 2, "without quotes" },
    ["a word for a figure"] = { clean:gsub("8%.125", "fast"), 3, "succ_mops is fast" },
    ["a unit in a published cell"] = { sheets.published(rows):gsub("500%.25", "500 ms"), 2, "elapsed_ms is 500 ms" },
    ["a missing figure"] = { clean:gsub("8%.125", ""), 3, "succ_mops is empty" },
    ["a negative figure"] = { clean:gsub("8%.125", "-8"), 3, "succ_mops is -8" },
    ["a fraction of a thread"] = { clean:gsub("32768", "327.68"), 3, "threads is 327.68" },
    ["lost digits"] = { clean:gsub("32768", "3.28E+04"), 3, "all its digits" },
    ["an unknown status"] = { clean:gsub(",ok,", ",fine,"), 2, "status is fine" },
    ["two decimal marks"] = { german:gsub("1234,5", "1234.5"), 2, "decimal point" },
    ["a mark that could be either"] = {
      sheets.published({ { succ_mops = "1.234", elapsed_ms = 500, enq_mops = 1, deq_mops = 1 } }):gsub(",", ";"),
      2,
      "decimals or thousands",
    },
    ["two formats joined"] = { clean .. sheets.published(rows), 4, "differ in their columns" },
    ["a rate that its counts deny"] = { clean:gsub("8%.125", "0e-20"), 3, "succ_mops is 0e-20, but" },
    ["a rate 5% off"] = { clean:gsub("8%.125", "8.53"), 3, "elapsed_ms give 8.125" },
    ["JSON"] = { '[\n{"gpu_name","a",\n"b"}]', 1, "this is JSON; wavemill reads" },
    ["NVBench's CSV"] = { "Benchmark,Device,Device Name,Skipped\na,0,H100,No\n", 1, "a CSV from NVBench" },
    ["gzip"] = { "\31\139\8\0\0", 1, "compressed with gzip" },
    ["a workbook"] = { "PK\3\4\20\0\0\0", 1, "save it as UTF-8 CSV" },
  }) do
    it("names file, line and cause for " .. name, function()
      local succeeded, problem = pcall(read, case[1])
      assert.is_false(succeeded)
      assert.matches(("in.csv:%d: "):format(case[2]), problem.message, 1, true)
      assert.matches(case[3], problem.message, 1, true)
    end)
  end
end)
