local Toy = require("support.toy")

describe("several devices", function()
  local EIGHT = Toy.block('backend = "one", n = range(1, 8), ms = 200')

  -- The rows by the last digit of their card's id, after checking that they ran there.
  local function by_card(...)
    local cards = {}
    for _, box in ipairs({ ... }) do
      for _, row in ipairs(box:rows("toy")) do
        assert.equal("ran on " .. row.device_id, row.reason)
        local card = tonumber(row.device_id:match("(%d):00%.0$") or row.device_id:sub(-1))
        cards[card] = cards[card] or {}
        table.insert(cards[card], row)
      end
    end
    return cards
  end

  local function counts(box)
    local found = {}
    for card, rows in pairs(by_card(box)) do
      found[card] = #rows
    end
    return found
  end

  it("share a model's points, one at a time on each, and each model gets the whole matrix", function()
    local box = Toy.on_gpus("nvidia", "ABA")
    assert.matches("Mock A\n.*Mock B\n", box:must(box.settings .. "-j8 matrix DEVICES=all", EIGHT))
    local shares = counts(box)
    assert.same({ [0] = shares[0], 8, 8 - shares[0] }, shares)
    for _, rows in pairs(by_card(box)) do
      assert.is_false(Toy.overlap(rows))
    end
    assert.is_true(Toy.overlap(box:rows("toy")))
    assert.equal(2, #box:list("build/modules"))
    box:must(box.settings .. "matrix DEVICES=2")
    assert.equal(16, #box:log())
  end)

  it("take one measurement at a time from separate folders, under -j8", function()
    local boxes, runs = { Toy.on_gpus("nvidia", "A"), Toy.on_gpus("nvidia", "A") }, {}
    for _, box in ipairs(boxes) do
      box:must(box.settings .. "build", EIGHT)
    end
    for i, box in ipairs(boxes) do
      runs[i] = box:start(box:command(box.settings .. "-j8 matrix"))
    end
    assert.matches("waiting for another run to free the device", runs[1].finish() .. runs[2].finish())
    local rows = by_card(boxes[1], boxes[2])[0]
    assert.same({ 16, false }, { #rows, Toy.overlap(rows) })
  end)

  for platform, variable in pairs({ nvidia = "CUDA_VISIBLE_DEVICES", amd = "HIP_VISIBLE_DEVICES" }) do
    it("are counted among those that " .. variable .. " leaves visible", function()
      local box = Toy.on_gpus(platform, "AAAA")
      local matrix = box.settings .. "matrix " .. variable
      box:must(matrix .. "=3,1 DEVICES=all", Toy.block('backend = "one", n = range(1, 4), ms = 50'))
      local shares = counts(box)
      assert.same({ shares[1], [3] = 4 - shares[1] }, shares)
      box:must(matrix .. "=3,1,0 DEVICES=2 FORCE=1")
      assert.same({ [0] = 4 }, counts(box))
      assert.matches("visible devices are 0 to 1 with " .. variable, box:make(matrix .. "=3,1 DEVICES=0,2").err)
      assert.matches("no " .. platform .. " device can be used with " .. variable, box:make(matrix .. "=").err)
    end)
  end

  it("are those that RUN_UNDER gives the runner", function()
    local box = Toy.on_gpus("amd", "")
    box:write("enter", 'printf "1\\tof 2 cards\\n"; MOCK_CARDS=B exec "$@"')
    box:must(box.settings .. "matrix RUN_UNDER='sh enter'", Toy.block('backend = "one"'))
    assert.same({ "ok Mock B" }, box:cells("status", "gpu_name"))
  end)

  it("refuse a DEVICES that is no list, and one name for two models", function()
    local box = Toy.on_gpus("nvidia", "AB")
    assert.matches("neither `all` nor a list", box:make(box.settings .. "matrix DEVICES=0-1", EIGHT).err)
    assert.matches("one name", box:make(box.settings .. "matrix DEVICES=all GPU_NAME=x").err)
  end)

  it("all stop at Ctrl-C, and the next run goes on", function()
    local box = Toy.on_gpus("nvidia", "AA")
    box:must(box.settings .. "build", Toy.block('backend = "one", n = range(1, 8), ms = 500'))
    local run = box:start(box:command(box.settings .. "matrix DEVICES=all"))
    Toy.await("a row", function()
      return box:row_files()[1]
    end)
    run.signal("INT")
    assert.matches("interrupted", (run.finish()))
    assert.is_true(#box:rows("toy") < 8)
    box:must(box.settings .. "matrix DEVICES=all")
    assert.equal(8, #box:row_files())
  end)

  for _, platform in ipairs({ "nvidia", "amd" }) do
    it("record clocks and temperature, and flag throttling and company, on " .. platform, function()
      local box = Toy.on_gpus(platform, "ABC")
      box:shell([[cc -shared -fPIC tests/farm/mocks/management.c -o "$box/libnvidia-ml.so.1" &&
        cp "$box/libnvidia-ml.so.1" "$box/libamd_smi.so"]])
      local matrix = box.settings .. "matrix DEVICES=all LD_LIBRARY_PATH=" .. box.path
      assert.matches("1 row flagged as disturbed: beside", box:must(matrix, Toy.block('backend = "one", ms = 400')))
      assert.same({
        "ok 1.5 1500 2600 50 ",
        "ok 1.5 1500 2600 51 throttled by " .. (platform == "amd" and "power or heat" or "power cap"),
        "ok 1.5 1500 2600 52 beside 1 other process",
      }, box:cells("status", "score", "core_mhz", "memory_mhz", "temperature_c", "disturbed"))
      assert.same({ "", "", "" }, box:cells("energy_j"))
      box:must(matrix .. " ENERGY=1")
      for _, row in ipairs(box:rows("toy")) do
        assert.equal("point", row.energy_of)
        assert.near(200, tonumber(row.power_w), 60)
        assert.is_true(row.energy_j / row.power_w > 0.39)
      end
      if platform == "nvidia" then
        local on_mig = box:make(matrix .. " FORCE=1 ENERGY=1 MOCK_MIG=1")
        assert.matches("ENERGY=1 measures nothing on Mock A: it has no energy counter", on_mig.err)
        assert.same({ "50 ", "51 ", "52 " }, box:cells("temperature_c", "energy_j"))
      end
      assert.matches("on Mock A: it has no sensor", box:make(matrix .. " FORCE=1 ENERGY=1 TELEMETRY=0").err)
      assert.same({ " ", " ", " " }, box:cells("core_mhz", "disturbed"))
    end)
  end
end)
