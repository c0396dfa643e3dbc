-- The tuned histogram against exact rational arithmetic. EXACT_SEED and EXACT_CASES widen the search.

local direct = require("primitives.direct")
local Sandbox = require("support.sandbox")
local shell = require("core.shell")

local TYPES = {
  "i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64", "i128", "u128", "f16", "bf16", "f32", "f64",
}
local POINT = "type=%s\tactive_channels=1\tfile=%s-%d.bin\tfile_name=case\tcounts=%d.counts\t%s"
local SEED, CASES = os.getenv("EXACT_SEED") or "1", tonumber(os.getenv("EXACT_CASES") or "80")

describe("the tuned histogram follows the exact rule", function()
  local box, methods = Sandbox.new(), {}

  setup(function()
    local compiled = box:run("cc -O1 tests/primitives/exact_cases.c -lgmp -lm -o " .. shell.quote(box.path .. "/cases"))
    assert(compiled.ok, "the cases need GMP (Debian: libgmp-dev):\n" .. compiled.err)
    local block = 'backend = "tuned", type = { "%s" }, block_size = 64, items_per_thread = 1'
    box:must("build", "return { histogram { " .. block:format(table.concat(TYPES, '", "')) .. " } }")
  end)

  for _, type in ipairs(TYPES) do
    it("for " .. type, function()
      local made = box:run(("cd %s && ./cases %s %s %d"):format(shell.quote(box.path), type, SEED, CASES))
      local lines, bins = {}, {}
      for line in made.out:gmatch("[^\n]+") do
        bins[#bins + 1] = line:sub(1, 200)
        lines[#bins] = POINT:format(type, type, #bins, #bins, line)
      end
      assert.equal(CASES, #bins)

      local rows, counted = direct.run(box, "histogram-tuned-" .. type .. "-", lines), 0
      for n = 1, #lines do
        local row = rows[n]
        local about = ("seed %s, case %d: %s"):format(SEED, n, bins[n])
        assert(row and row.status == "ok", about .. ": " .. (row and row.reason or "the runner died"))
        local expected = box:read(("%s-%d.expected"):format(type, n))
        assert(box:read(n .. ".counts") == expected, about .. ": misplaced by " .. tostring(row.method))
        counted = counted + (expected:find("[1-9]") and 1 or 0)
        methods[#methods + 1] = row.method
      end
      assert(counted > CASES / 2, "most cases should have samples inside their bins")
    end)
  end

  it("by every method that it has", function()
    local all = table.concat(methods, "\n")
    for _, method in ipairs({
      "no plan; formula; shared", "no plan; formula; many", "checked formula; shared", "checked formula; many",
      "no plan; levels; shared", "no plan; levels; many", "f64 levels; shared",
    }) do
      assert.matches(method, all)
    end
  end)
end)
