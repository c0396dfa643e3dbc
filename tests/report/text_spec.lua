local browse = require("support.browser")
local Sandbox = require("support.sandbox")
local sheets = require("support.sheets")

local in_chromium = require("support.needs")({ "chromium" }, it, pending)

describe("a name full of syntax", function()
  local box = Sandbox.new()
  local names = {
    "a_b, \"c\" 'd' \\",
    "`touch ran`$(touch ran)",
    "<script>ran=1</script>",
    "../../up",
    "=1+1",
    "@a %s%n {{rows}} &amp;",
  }

  setup(function()
    local rows = {}
    for i, name in ipairs(names) do
      rows[i] = { gpu_name = name, backend = name, succ_mops = i }
      rows[#names + i] = { gpu_name = name, succ_mops = 0.5 }
    end
    box:must("import FILE=" .. box:write("in.csv", sheets.queue(rows)))
    box:must("plots")
  end)

  it("reaches the CSV whole, guarded from spreadsheets", function()
    local found = {}
    for _, row in ipairs(box:rows("queue")) do
      found[row.gpu_name] = true
    end
    for _, name in ipairs(names) do
      assert.is_true(found[name:gsub("^[=@]", "'%0")], name)
    end
    assert.matches("imported 0 ", box:must("import FILE=" .. box.path .. "/results/queue.csv"))
  end)

  it("is drawn as it is, in a folder of its own inside plots/", function()
    local drawn = box:run("cat " .. box.path .. "/plots/*/*.svg").out
    drawn = drawn:gsub("&lt;", "<"):gsub("&amp;", "&")
    for _, name in ipairs(names) do
      assert.matches(">" .. name .. "<", drawn, 1, true)
    end
    assert.equal(#names + 2, #box:list("plots"))
    assert.same({ "build", "in.csv", "plots", "results" }, box:list("."))
    assert.equal("", box:run("find . " .. box.path .. " -name ran").out)
  end)

  it("is printed as it is, and escaped for Markdown and LaTeX", function()
    local plain = box:must("best")
    for _, name in ipairs(names) do
      assert.matches("Queue on " .. name .. ": ", plain, 1, true)
    end
    assert.matches("| \\<script\\>ran=1\\</script\\> |", box:must("best FORMAT=markdown"), 1, true)
    assert.matches("& @a \\%s\\%n \\{\\{rows\\}\\} \\&amp; &", box:must("best FORMAT=latex"), 1, true)
  end)

  it("is not expanded by Make", function()
    local file = box.path .. "/$(shell touch " .. box.path .. "/ran).csv"
    assert.matches(file .. ": No such file", box:make("import FILE='" .. file .. "'").err, 1, true)
    assert.is_nil(box:read("ran"))
  end)

  in_chromium("stays text in the page", function()
    local answer = browse(box, [[
      const cells = new Set(all(".rows td:first-child").map((cell) => cell.textContent));
      cells.delete("sfq");
      return [window.ran, all("img").every((image) => image.naturalWidth > 0), ...[...cells].sort()].join("\n");
    ]])
    table.sort(names)
    assert.equal("\ntrue\n" .. table.concat(names, "\n"), answer)
  end)
end)
