local Toy = require("support.toy")

describe("the row store", function()
  local TWO = Toy.block('backend = "one", n = { 1, 2 }')

  it("reads format 1 as it was first written", function()
    local box = Toy.new()
    box:write(
      "results/rows/toy/00000000000000aa-ok-1700000000.500000.row",
      "wavemill-row 1\nbackend=two\ngpu_name=100%25%0Aold\nn=9\nscore=4\nstatus=ok\nend 9a861c05ebabda20\n"
    )
    box:must("matrix", TWO)
    assert.equal("100%\nold 9 4", box:cells("gpu_name", "n", "score")[1])
  end)

  it("refuses a newer format, and leaves it alone", function()
    local box = Toy.new()
    box:write("results/rows/toy/00000000000000aa-ok-1.0.row", "wavemill-row 2\n")
    assert.matches("has format 2.*upgrade", box:make("matrix", TWO).err)
    assert.equal(1, #box:row_files())
  end)

  for name, damage in pairs({ edited = "sed -i s/score=1.5/score=9.5/", ["cut short"] = "truncate -s 100" }) do
    it("sets aside a row that was " .. name .. ", and measures its point again", function()
      local box = Toy.new()
      box:must("matrix", TWO)
      local file = "results/rows/toy/" .. box:row_files()[1]
      box:shell(damage .. ' "$box"/' .. file)
      assert.matches(file .. " is damaged", box:make("matrix").err, 1, true)
      assert.equal(3, #box:log())
      assert.same({ "1.5", "1.5" }, box:cells("score"))
      assert.is_string(box:read(file .. ".damaged"))
    end)
  end

  it("writes a deleted or edited CSV anew without measuring, and keeps the edited one", function()
    local box = Toy.new()
    box:must("matrix", TWO)
    local csv = box:read("results/toy.csv")
    box:shell('rm "$box/results/toy.csv"')
    box:must("matrix")
    assert.equal(csv, box:read("results/toy.csv"))
    local edited = csv:gsub(",1%.5,", ",9.5,")
    box:write("results/toy.csv", edited)
    local kept = box:make("matrix").err:match("yours is kept as .*/(results/%S+)")
    assert.same({ csv, edited, 2 }, { box:read("results/toy.csv"), box:read(kept), #box:log() })
    assert.not_matches("kept as", box:make("matrix FORCE=1").err)
  end)

  it("takes the device's name from GPU_NAME, as text", function()
    local box = Toy.new()
    local name = '$(shell touch ran) `touch ran` "a", b'
    box:must("matrix GPU_NAME='" .. name .. "'", TWO)
    assert.same({ name, name }, box:cells("gpu_name"))
    assert.equal("", box:shell('find . "$box" -name ran'))
  end)
end)
