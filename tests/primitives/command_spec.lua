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
      ["1,5"] = "decimal mark",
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
