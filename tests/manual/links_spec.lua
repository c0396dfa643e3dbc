local fs = require("core.fs")
local shell = require("core.shell")

-- A page's text without its blocks of code.
local function prose_of(path)
  return (assert(fs.read(path)):gsub("\n```.-\n```", ""))
end

local function has_heading(path, anchor)
  for heading in ("\n" .. prose_of(path)):gmatch("\n#+ ([^\n]+)") do
    if heading:lower():gsub("[^%w _-]", ""):gsub(" ", "-") == anchor then
      return true
    end
  end
  return false
end

describe("the manual", function()
  it("links only to files and headings that exist", function()
    local broken = {}
    for page in shell.capture("ls *.md docs/*.md examples/*.md examples/*/*.md"):gmatch("%S+") do
      for file, anchor in prose_of(page):gmatch("%]%(([^)#:%s]*)#?([^):%s]*)%)") do
        local target = file == "" and page or (page:match("^.*/") or "") .. file
        local exists = select(2, shell.capture(shell.join({ "test", "-e", target })))
        if not exists or anchor ~= "" and not has_heading(target, anchor) then
          table.insert(broken, ("%s: %s#%s"):format(page, file, anchor))
        end
      end
    end
    assert.same({}, broken)
  end)

  it("has every page in the README's tables", function()
    local tables = assert(fs.read("README.md")):match("\n## Manual\n(.*)")
    for page in shell.capture("ls docs/*.md"):gmatch("%S+") do
      assert.matches("(" .. page .. ")", tables, 1, true)
    end
  end)
end)
