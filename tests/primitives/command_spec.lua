-- make histogram

local Sandbox = require("support.sandbox")
local shell = require("core.shell")

describe("make histogram", function()
  local box = Sandbox.new("with space")

  local function run(content, arguments, name)
    local file = box:write(name or "samples.txt", content)
    return box:make(("histogram CFLAGS=-O0 FILE=%s %s"):format(shell.quote(file), arguments))
  end

  local function counts(content, arguments, name)
    local result = run(content, arguments, name)
    assert(result.ok, result.err)
    return (result.out:gsub("\n", " "))
  end

  local function refusal(content, arguments, name)
    local result = run(content, arguments, name)
    assert.is_false(result.ok)
    assert.equal("", result.out)
    assert.not_matches("traceback", result.err)
    return result.err
  end

  local TEN = "TYPE=i32 BINS=4 LOWER=0 UPPER=10"
  local REAL = "TYPE=f32 BINS=2 LOWER=-1 UPPER=1"

  it("does not truncate a bin's width", function()
    assert.equal("3 0 1 2", counts("0\n1\n2\n5\n8\n9\n10\n", TEN))
  end)

  it("drops NaN, infinities and the upper edge", function()
    assert.equal("2 2", counts("nan\n-NaN\ninf\n-Infinity\n1\n-1\n-1e-45\n-0\n0.99999994\n", REAL))
  end)

  it("gives zeros for no samples", function()
    assert.equal("0 0 0 0", counts("", TEN))
    assert.equal("0 0 0 0", counts("", TEN, "empty.bin"))
  end)

  it("takes levels, also beyond the type", function()
    for _, levels in ipairs({ "-1e30 1 2.5 99999999999", "-1e30, 1, 2.5, 99999999999", "-1e30,1,2.5,99999999999" }) do
      assert.equal("2 2 2", counts("-2147483648\n0\n1\n2\n3\n2147483647\n", "TYPE=i32 LEVELS='" .. levels .. "'"))
    end
  end)

  it("puts an f64 sample in the bin of a level that is written alike", function()
    assert.equal("1 1 1", counts("0.1\n0.3\n0.7\n1.1\n", "TYPE=f64 LEVELS='0.1 0.3 0.7 1.1'"))
  end)

  it("reads raw samples and standard input", function()
    assert.equal("1 0 1 1", counts(string.pack("i4i4i4i4", 9, -1, 0, 5), TEN, "raw.BIN"))
    local piped = box:must(("histogram CFLAGS=-O0 FILE=- %s <%s"):format(TEN, shell.quote(box:write("piped", "1\n9"))))
    assert.equal("1\n0\n0\n1", piped)
  end)

  it("reads text as editors and spreadsheets save it", function()
    for _, content in ipairs({
      "\239\187\1910\r\n5\r\n9\r\n\26",
      "0\r5\r9",
      "# a remark\n\n  0 \t\n+5\194\160\n\n09\n\n",
      '"0";;\n"5",\n;;\n9,,\n',
      "\226\136\1460\n5.00\n0.9E+1\n",
      "\255\254" .. ("0\r\n5\r\n9\r\n"):gsub(".", "%0\0"),
      (("0\n5\n9\n"):gsub(".", "%0\0")),
      "# Gr\246\223e\n0\160\n5\n9",
      "\254\255" .. ("0\n5\n9"):gsub(".", "\0%0"),
    }) do
      assert.equal("1 0 1 1", counts(content, TEN))
    end
  end)

  it("names the line of a sample that does not parse or fit", function()
    for sample, cause in pairs({
      ["seven"] = "not a number",
      ["#DIV/0!"] = "not a number",
      ["nan"] = "not a number",
      ["1,5"] = "not a whole number",
      ["1 234"] = "not one number",
      ["1,234"] = "decimals or thousands",
      ["1 2"] = "not one number",
      ["1.5"] = "not a whole number",
      ["2147483648"] = "does not fit",
      ["-2147483649"] = "does not fit",
      ["1e99999999999999999999"] = "does not fit",
    }) do
      assert.matches("samples.txt:3: .*" .. cause, refusal("1\r\n\r\n" .. sample .. "\r\n4\r\n", TEN))
    end
    assert.matches("samples.txt:1: .*%*%.bin", refusal(string.pack("i2i2", 1, 200), TEN))
    assert.matches("samples.txt:1: .*does not fit", refusal("1e39\n", REAL))
    assert.matches("samples.txt:2: .*not a number", refusal("1\n1.5x\n", REAL))
    assert.matches("samples.txt:2: .*does not fit", refusal("65519\n65520\n", "TYPE=f16 LEVELS='0 1'"))
    assert.matches("samples.txt:2: .*does not fit", refusal("255\n-1\n", "TYPE=u8 LEVELS='0 1'"))
    assert.matches("short.bin has 5 bytes", refusal("12345", TEN, "short.bin"))
  end)

  local EIGHT, BYTES = "\0\1\2\5\8\9\10\200", "TYPE=u8 BINS=4 LOWER=0 UPPER=256"

  local function npy(descr, shape, data, order)
    local header = ("{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }"):format(descr, order or "False", shape)
    return "\147NUMPY\1\0" .. string.pack("<s2", header .. (" "):rep(117 - #header) .. "\n") .. data
  end

  local function each(format)
    return (EIGHT:gsub(".", function(byte)
      return format:find("%%") and format:format(byte:byte()) or string.pack(format, byte:byte())
    end))
  end

  it("reads arrays and images, whatever they are named", function()
    for name, content in pairs({
      ["u8.npy"] = npy("|u1", "8,", EIGHT),
      ["renamed.bin"] = npy("|u1", "2, 4", EIGHT, "True"),
      ["wide.npy"] = npy(">i8", "8,", each(">i8")),
      ["real.npy"] = npy("<f4", "8,", each("<f")),
      ["raw.pgm"] = "P5\n# a remark\n4 2\n200\n" .. EIGHT,
      ["deep.bin"] = "P5 4 2 65535\n" .. each(">I2"),
      ["plain.pgm"] = "P2\r\n4 2\r\n255\r\n" .. each("%d\r\n"),
    }) do
      assert.equal("7 0 0 1", counts(content, BYTES, name), name)
    end
    assert.equal("1 1", counts(npy("<f8", "3,", string.pack("<ddd", -0.1, 0.1, 0 / 0)), REAL, "double.npy"))
  end)

  it("reads a table's one column of numbers, or the one that is named", function()
    for _, content in ipairs({
      "latency\n" .. each("%d\n"),
      ",latency\n" .. each("9,%d\n"),
      ",0\n" .. each("9,%d\n"),
      "Run of 3 May\n\nhost;latency\r\n" .. each('"a;\nb";%d\r\n') .. "c;\r\n",
      each("x\t%d\n"),
      "latency,\n" .. each("%d,9\n"),
    }) do
      assert.equal("7 0 0 1", counts(content, BYTES, "table.csv"), content)
    end
    local two = "size,Latency (us)\n" .. each("255,%d\n")
    assert.equal("7 0 0 1", counts(two, BYTES .. " COLUMN='latency (us)'"))
    assert.equal("0 0 0 8", counts(two, BYTES .. " COLUMN=1"))
    assert.matches('COLUMN=: "size", "Latency (us)"', refusal(two, BYTES, "two.csv"), 1, true)
    assert.matches('no column "time"; the choices are "size"', refusal(two, BYTES .. " COLUMN=time"), 1, true)
  end)

  it("takes names that are numbers or in a remark, and cells that blanks split", function()
    for _, case in ipairs({
      { "name,2023,2024\na,0.5,5\nb,0.5,5\n", "3" }, { "name,2023,2024\na,0.5,5\nb,0.5,5\n", "2024" },
      { "name,2024\na,5\nb,5\n", "2024" }, { "# a,b\n5.0e-01,5.0e+00\n5.0e-01,5.0e+00\n", "b" },
      { "a b\n0.5 5\n0.5 5\n", "b" }, { "# a b\n  5   100\n  5   200\n", "a" }, { '"x y" 5\nz 5\n', "2" },
      { "4,5\n1,5\n", "2" }, { "Sales\n\nname,2023,2024\na,0.5,5\nb,0.5,5\n", "3" }, { "# a,b\n?,5\n1,5\n2,\n", "b" },
    }) do
      assert.equal("0 0 2 0", counts(case[1], TEN .. " COLUMN=" .. case[2], "table.csv"), case[1])
    end
  end)

  it("reads decimal commas and thousands as in a results file", function()
    local bins = "PYTHON=no-such-python TYPE=f32 LEVELS='0 1 2 2000'"
    assert.equal("1 1 1", counts("host;ms\na;0,5\nb;1,250\nc;1.234,5\n", bins, "table.csv"))
    assert.equal("1 1 1", counts("ms\n0,5\n1,250\n7\n", bins, "table.csv"))
    assert.equal("1 1 1", counts("0,5\n1,250\n7\n", bins))
    local doubtful = run("host;ms\na;1.250\n", bins, "table.csv")
    assert.equal("0\n1\n0", doubtful.out)
    assert.matches("table.csv:2: the point in 1.250 is read as a decimal mark", doubtful.err, 1, true)
  end)

  it("says what is wrong with an array, an image or a table", function()
    for _, case in ipairs({
      { "short.npy", npy("|u1", "9,", EIGHT), "cut short" },
      { "complex.npy", npy("<c8", "1,", EIGHT), "holds <c8" },
      { "wide.npy", npy("<i2", "2,", string.pack("<i2i2", 1, 256)), "element 1, 256, does not fit" },
      { "fortran.npy", npy(">i2", "2, 3", string.pack(">i2i2i2i2i2i2", 1, 256, 1, 1, 1, 1), "True"), "element 3, 256" },
      { "half.npy", npy("<f8", "1,", string.pack("<d", 0.5)), "not a whole number" },
      { "text.npy", "1\n", "does not start as" },
      { "short.pgm", "P5 4 3 255\n" .. EIGHT, "cannot read the image" },
      { "deep.pgm", "P2 2 1 999\n1 300\n", "pixel 1, 300, does not fit" },
      { "vast.pgm", "P5 70000 70000 255\n", "4900000000 samples" },
      { "arrays.npz", "PK\3\4", "zip archive" },
      { "typo.csv", "latency\n1O\n2\n3\n", "typo.csv:2: " },
      { "error.csv", "latency\nabout 3\n2\n3\n", "error.csv:2: " },
      { "index.csv", ",latency\n0,\n1,\n", "no named column" },
      { "comma.csv", "host,latency\na,1\nb,2,5\nc,3\n", "comma.csv:3: .*without quotes" },
      { "marks.csv", "host;latency\na;1.0\nb;2,0\n", "marks.csv:3: .*decimal point" },
      { "quote.csv", 'host,latency\n"5 inch,5\nb,5\n"d",5\n', "quote.csv:2: .*closing quote" },
      { "quotes.csv", 'host,latency\n"5 inch,5\nb,5\n7 inch",5\n', "quotes.csv:2: .*stray" },
      { "year.csv", "host,2024\na,5\nb,7\n", "year.csv:1: .*header or samples" },
      { "unnamed.csv", "0,1\n0.5,1.5\n2.5,0.5\n", "unnamed.csv:1: .*header or samples" },
      { "total.csv", "host,latency\na,1\nTotal,1\n", "total.csv:3: .*summary" },
    }) do
      assert.matches(case[3], refusal(case[2], BYTES, case[1]))
    end
  end)

  it("refuses a file past the limits without reading it", function()
    for name, case in pairs({
      ["many.bin"] = { "4G", "", "4294967296 samples" },
      ["many.npy"] = { "5G", npy("|u1", "4294967296,", ""), "4294967296 samples" },
      ["vast.txt"] = { "33G", "", "larger than the limit" },
    }) do
      local path = shell.quote(box:write(name, case[2]))
      box:run(("truncate -s %s %s"):format(case[1], path))
      assert.matches(case[3], box:make(("histogram FILE=%s %s"):format(path, BYTES)).err)
    end
  end)

  it("names the argument that is wrong", function()
    for arguments, message in pairs({
      ["TYPE=i32 BINS=4 LOWER=5 UPPER=5.0"] = "LOWER=5 must be less than UPPER=5.0",
      ["TYPE=i32 BINS=4 LOWER=6 UPPER=-6"] = "LOWER=6 must be less than UPPER=-6",
      ["TYPE=i32 BINS=4 LOWER=low UPPER=5"] = 'LOWER: "low" is not a number',
      ["TYPE=f32 BINS=4 LOWER=0 UPPER=inf"] = 'UPPER: "inf" is not finite',
      ["TYPE=i32 BINS=4 LOWER=0"] = "UPPER= is missing",
      ["TYPE=i32 BINS=0 LOWER=0 UPPER=1"] = "BINS=0",
      ["TYPE=i32 BINS=99999999 LOWER=0 UPPER=1"] = "BINS=99999999 is more than the limit",
      ["TYPE=i33 BINS=4 LOWER=0 UPPER=1"] = 'did you mean "i32"',
      ["TYPE=i32 LEVELS='0 10 1'"] = "LEVELS must be sorted, but level 3 (1)",
      ["TYPE=i32 LEVELS=3"] = "LEVELS needs at least two",
      ["TYPE=i32 LEVELS='0 1,5 3'"] = 'LEVELS: "1,5"',
      ["TYPE=i32 LEVELS='0 1' BINS=4"] = "leave out BINS=",
    }) do
      assert.matches(message, refusal("1\n", arguments), 1, true)
    end
    assert.matches("cannot read absent.txt: No such file", box:make("histogram FILE=absent.txt " .. TEN).err)
  end)
end)
