local Toy = require("support.toy")

local with_locales = require("support.needs")({ "localedef", "locale-gen" }, it, pending)

describe("a fault", function()
  local FOUR = Toy.block('backend = "one", n = range(1, 4)')
  local PASS_PROBE = Toy.PASS_PROBE

  it("in a point gives a row with its status and no figure, and the rest go on", function()
    local box = Toy.new()
    box:write("templates/toy/typo.h", "\nstatic int toy_answer(void) { return 1 }\n")
    local result = box:make("-j matrix TIMEOUT=2", [[return {
      toy { backend = "one", fault = { "none", "hang", "crash", "memory", "wrong", "skip" } },
      toy { backend = { "two", "typo" } },
    }]])
    assert.is_false(result.ok)
    assert.matches("5 points failed", result.out)
    local rows = box:cells("fault", "status", "score", "reason")
    assert.matches("^none build_failed  templates/toy/typo.h:2:%d+: error", table.remove(rows))
    assert.same({
      "crash crashed  the runner ended with a segmentation fault",
      "hang timeout  no result after 2 s",
      "memory crashed  allocating 1152921504606846976 bytes on the device: out of memory",
      "none ok 1.5 ",
      "skip skipped  asked to be",
      "wrong wrong  asked to be",
      "none ok 2.5 ",
    }, rows)

    assert.is_false(box:make("matrix").ok)
    assert.equal(7, #box:log())
    box:make("matrix RETRY=1 REPEAT=3 ONLY=fault=wrong,skip")
    assert.equal(8, #box:log())
  end)

  it("of a full disk ends the run with its cause, and keeps the rows so far", function()
    local box = Toy.new()
    box:shell('cc -D_GNU_SOURCE -shared -fPIC tests/farm/mocks/full_disk.c -o "$box/full.so" -ldl')
    local result = box:make("matrix LD_PRELOAD=" .. box.path .. "/full.so", FOUR)
    assert.matches("cannot write .*%.row: No space left on device", result.err)
    assert.equal(2, #box:list("results/rows/toy"))
    assert.matches("2 of 4 points to do", box:make("matrix").err)

    local csv = box:read("results/toy.csv")
    result = box:make("matrix FORCE=1 FULL_DISK_AT=toy.csv.part LD_PRELOAD=" .. box.path .. "/full.so")
    assert.matches("toy.csv: No space left on device", result.err)
    assert.equal(csv, box:read("results/toy.csv"))
  end)

  for name, fault in pairs({
    ["a full disk"] = "echo No space left on device; exit 1",
    SIGKILL = "kill -9 $$",
    ["a limit on memory"] = "echo cc1: out of memory allocating 65536 bytes; exit 1",
    ["a limit on time"] = "kill -XCPU $$",
  }) do
    it("of " .. name .. " in the compiler is not blamed on the point", function()
      local box = Toy.new()
      box:must("build", FOUR)
      local compiler = '#!/bin/sh\ncase $* in *generated/*) %s ;; esac\nPATH=${PATH#*:} exec cc "$@"'
      box:write("bin/cc", compiler:format(fault))
      box:shell('chmod +x "$box/bin/cc"; rm "$box"/build/modules/*')
      local result = box:run(('PATH=%s/bin:$PATH %s'):format(box.path, box:command("matrix")))
      assert.matches("killed or ran out of space", result.err)
      assert.same({}, box:row_files())
      box:must("matrix")
    end)
  end

  it("in the compiler that names no line of the source is tried again by the next run", function()
    local box = Toy.new()
    box:write("cc", 'case $* in *generated/*) cc "$@"; [ -e mended ] || kill -SEGV $$ ;; esac; exec cc "$@"')
    local matrix = "-j2 matrix CC='sh " .. box.path .. "/cc'"
    assert.matches("build_failed", box:make(matrix, FOUR).out)
    box:write("mended", "")
    box:must(matrix)
  end)

  it("of a read-only results folder is told before anything is measured", function()
    local box = Toy.new()
    box:must("matrix ONLY=n=1", FOUR)
    box:shell('chmod -R a-w "$box/results"')
    local as_user = box:shell("id -u") == "0" and "setpriv --bounding-set=-dac_override --inh-caps=-dac_override " or ""
    assert.matches("cannot write .*results.*: Permission denied", box:run(as_user .. box:command("matrix")).err)
    assert.same({ 1, 1 }, { #box:log(), #box:rows("toy") })
  end)

  it("of a second run in the folder makes it wait, and measures nothing twice", function()
    local box = Toy.new()
    box:write("matrix.lua", Toy.block('backend = "one", n = range(1, 4), ms = 100'))
    box:write("hold", PASS_PROBE .. 'while [ ! -e go ]; do sleep 0.01; done; exec "$@"')
    local first = box:start(box:command("matrix RUN_UNDER='sh hold'"))
    Toy.await("the first run", function()
      return box:list("build/modules")[1]
    end)
    local second = box:start(box:command("matrix RUN_UNDER='sh hold' >" .. box.path .. "/second"))
    Toy.await("the second run", function()
      return (box:read("second") or ""):find("waiting for another run")
    end)
    box:write("go", "")
    assert.same({ true, true }, { select(2, first.finish()), select(2, second.finish()) })
    assert.same({ 4, 4 }, { #box:log(), #box:row_files() })
  end)

  it("is caused neither by locks on NFS nor by another user's read-only ones", function()
    local box = Toy.new()
    box:shell('cc -D_GNU_SOURCE -shared -fPIC tests/farm/mocks/nfs_locks.c -o "$box/nfs.so"')
    local on_nfs = ("LD_PRELOAD=%s/nfs.so WAVEMILL_LOCKS=%s/locks "):format(box.path, box.path)
    box:must("matrix " .. on_nfs, FOUR)
    assert.equal("held", box:shell(on_nfs .. [[sh runners/jobs/lock-host.sh card \
      sh -c "flock -ns '$box/locks/device-card' true || echo held"]]))
    box:shell('chmod a-w "$box"/locks/*')
    local as_user = box:shell("id -u") == "0" and "setpriv --bounding-set=-dac_override --inh-caps=-dac_override " or ""
    box:shell(as_user .. box:command("matrix FORCE=1 WAVEMILL_LOCKS=" .. box.path .. "/locks"))
    assert.matches("cannot lock the device", box:run(as_user .. box:command("matrix FORCE=1 " .. on_nfs)).err)
    assert.equal(8, #box:log())
  end)

  it("of a runner that cannot start is not blamed on the point", function()
    local box = Toy.new()
    assert.matches("no cpu device .* under no%-such%-tool", box:make("matrix RUN_UNDER=no-such-tool", FOUR).err)
    box:write("lost", PASS_PROBE .. "exec no-such-tool")
    assert.matches("cannot start .*no%-such%-tool", box:make("matrix RUN_UNDER='sh lost'").err)
    assert.same({}, box:row_files())
  end)

  it("of SIGKILL in the runner gets one more try", function()
    local box = Toy.new()
    box:write("killer", PASS_PROBE .. '[ -e killed ] || { : >killed; kill -9 $$; }; exec "$@"')
    box:must("matrix RUN_UNDER='sh killer'", FOUR)
    box:write("killer", PASS_PROBE .. "kill -9 $$")
    assert.matches("crashed.*SIGKILL", box:make("matrix FORCE=1 ONLY=n=1 RUN_UNDER='sh killer'").out)
  end)

  with_locales("is caused by neither odd characters in the path nor a decimal comma", function()
    local box = Toy.new("my $work, 100% 'it' #1")
    box:shell('mkdir "$box/../locale" && localedef -i de_DE -f ISO-8859-1 "$box/../locale/de_DE"')
    local german = ("LOCPATH=%s/locale LC_ALL=de_DE "):format(box.path:match("(.*)/"))
    assert.equal(",", box:shell(german .. "locale decimal_point"))
    box:write("matrix.lua", FOUR)
    box:shell(german .. box:command("-j matrix plots"))
    assert.same({ "1.5", "1.5", "1.5", "1.5" }, box:cells("score"))
    assert.matches("^%d+%.%d+$", box:cells("started_at")[1])
    assert.matches(">0.5<", box:shell('cat "$box"/plots/*/toy-n*.svg'))
  end)
end)
