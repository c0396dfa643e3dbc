local shell = require("core.shell")
local Toy = require("support.toy")

describe("a file that is not wavemill's", function()
  local ONE = Toy.block('backend = "one", n = { 1, 2 }')
  local FOREIGN = {
    "build/app", "build/main.o", "build/modules/mine.so", "build/objects/a.o", "build/programs/tool", "build/settled",
    "build/shards/1.log", "build/slurm/job-name", "build/verify/notes", "build/.hidden", "generated/parser.c",
    "generated/toy/mine.c", "results/toy.csv.part", "plots/mine/figure.svg", "plots/mine/figure.gp",
  }

  local function files(box)
    return box:shell('cd "$box" && find build generated -type f 2>/dev/null | LC_ALL=C sort')
  end

  it("survives every command, with WORK in the environment too", function()
    local box = Toy.cold()
    for _, name in ipairs(FOREIGN) do
      box:write(name, "mine\n")
    end
    box:write("build/lock", "")
    local before = files(box)
    box:must("-j2 matrix plots prune", ONE)
    box:shell('WORK="$box" make -s clean')
    assert.equal(before, files(box))
    for _, name in ipairs(FOREIGN) do
      assert.equal("mine\n", box:read(name), name)
    end
  end)

  for name, command in pairs({
    ["generated/toy/one-s1.c"] = "matrix",
    ["results/toy.csv"] = "matrix",
    ["plots/index.html"] = "matrix plots",
    ["plots/card-cpu/toy-n.svg"] = "matrix plots",
    ["wavemill-" .. shell.capture("cat VERSION") .. ".tar.gz"] = require("core.fs").exists(".git") and "dist" or nil,
  }) do
    it("stops the command that needs its name: " .. name, function()
      local box = Toy.new()
      box:write(name, "mine\n")
      assert.matches(name .. " was not written by", box:make(command .. " GPU_NAME=card", ONE).err, 1, true)
      assert.equal("mine\n", box:read(name))
    end)
  end

  it("is not replaced by an export, whatever it says or is", function()
    local box = Toy.cold()
    box:write("notes.h", "/* uses the queue exported by wavemill */\n")
    box:shell('mkfifo "$box/pipe"; ln -s notes.h "$box/link"')
    for _, name in ipairs({ "notes.h", "pipe", "link" }) do
      assert.matches("is not an exported header", box:make(("export BACKEND=sfq TO=%s/%s"):format(box.path, name)).err)
    end
  end)

  it("is kept by install and uninstall", function()
    local box = Toy.cold()
    box:write("bin/wavemill", "mine\n")
    assert.matches("is not wavemill's", box:make("install prefix=" .. box.path).err)
    local prefix = " prefix=" .. box.path .. "/local"
    box:must("install" .. prefix)
    box:write("local/share/wavemill/templates/queue/mine.h", "mine\n")
    box:must("install" .. prefix)
    box:write("local/share/wavemill/gen/matrix.lua", "edited\n")
    assert.matches("gen/matrix.lua has been changed", box:make("install" .. prefix).err)
    box:must("uninstall" .. prefix)
    local left = box:shell('find "$box/local" -type f -printf "%f\\n" | LC_ALL=C sort')
    assert.equal(".installed\nmatrix.lua\nmine.h", left)
  end)
end)

describe("make -n, -q and -t", function()
  it("delete nothing and build nothing", function()
    local box = Toy.new()
    box:must("matrix", Toy.block('backend = "one"'))
    box:write("matrix.lua", Toy.block('backend = "two"'))
    local before = box:shell('ls -lR --full-time "$box"')
    for flag in ("nqt"):gmatch(".") do
      box:make("-" .. flag .. " clean prune matrix build verify plots")
      assert.equal(before, box:shell('ls -lR --full-time "$box"'), flag)
    end
  end)

  it("leave no empty binary that a later run trusts", function()
    local box = Toy.new()
    box:must("build", Toy.block('backend = "one"'))
    box:shell('truncate -s 0 "$box"/build/modules/*.so "$box"/build/programs/toy-*')
    box:must("matrix")
  end)
end)

describe("make plots", function()
  local box = Toy.new()
  setup(function()
    box:must("matrix plots", Toy.block('backend = "one", n = { 1, 2 }'))
  end)

  it("fails when a write does, and keeps the earlier charts", function()
    local before = box:shell('cd "$box/plots" && find . -type f | sort | xargs cksum')
    box:shell('cc -D_GNU_SOURCE -shared -fPIC tests/farm/mocks/full_disk.c -o "$box/full.so" -ldl')
    for _, extension in ipairs({ "svg", "png", "pdf" }) do
      assert.is_false(box:make(("plots FULL_DISK_AT=.%s LD_PRELOAD=%s/full.so"):format(extension, box.path)).ok)
      assert.equal(before, box:shell('cd "$box/plots" && find . -type f | sort | xargs cksum'))
    end
  end)

  it("runs beside itself", function()
    local runs = {}
    for i = 1, 4 do
      runs[i] = box:start(box:command("plots"))
    end
    for _, run in ipairs(runs) do
      local output, succeeded = run.finish()
      assert(succeeded, output)
    end
  end)
end)
