local fs = require("core.fs")
local shell = require("core.shell")
local Toy = require("support.toy")

describe("wavemill, installed from the tarball with the sources gone", function()
  local stage, home = Toy.cold(), Toy.cold("my $folder")
  local prefix = stage.path .. "/opt/wave mill"

  local function wavemill(command)
    local path = shell.quote(prefix .. "/bin")
    return home:run(("cd %s && export PLATFORM=cpu PATH=%s:$PATH && %s"):format(shell.quote(home.path), path, command))
  end

  local function must(command)
    local result = wavemill(command)
    assert(result.ok, command .. " failed:\n" .. result.out .. result.err)
    return result.out
  end

  -- Saves each code block of a section under the path named just above it, and runs each shell block.
  local function follow(heading)
    local section = (fs.read("docs/extending.md") .. "\n## "):match("\n## " .. heading .. "\n(.-)\n##")
    for above, language, code in section:gmatch("(.-)\n```(%a+)\n(.-\n)```") do
      if language == "sh" then
        must(code)
      else
        home:write(assert(above:match("`([^`]+)`:\n$")), code)
      end
    end
  end

  local function prefix_listing()
    return stage:shell('ls -lR --full-time "$box/opt"')
  end
  local as_installed

  setup(function()
    home:shell('rm -r "$box"/*')
    -- A repository of its own holds the files as they are now, committed or not.
    stage:shell([[mkdir "$box/clone" && cp -R Makefile VERSION bin docs gen mk runners setup templates "$box/clone" &&
      cp --parents plots/*.gp plots/report.* "$box/clone" && cd "$box/clone" && git init -q && git add . &&
      git -c user.name=test -c user.email=test@example.invalid commit -qm all &&
      git describe --always >../revision && make -s dist && tar -xzf wavemill-*.tar.gz -C "$box" &&
      cd "$box"/wavemill-*/ && make -s install DESTDIR="$box" prefix="/opt/wave mill" &&
      rm -rf "$box/clone" "$box"/wavemill-*]])
    as_installed = prefix_listing()
  end)

  it("has a man page that names every command", function()
    local page = stage:read("opt/wave mill/share/man/man1/wavemill.1"):gsub("\\%-", "-")
    for command in must("wavemill --help"):gmatch("\n  (%S+)") do
      assert.matches("\n%.B[IR]? [^\n]*" .. command:gsub("%-", "%%-"), page)
    end
  end)

  it("asks for init in an empty folder, and init overwrites nothing", function()
    assert.matches("`wavemill init` writes one", wavemill("wavemill matrix").err)
    assert.same({}, home:list("."))
    must("wavemill init")
    assert.matches("%d+ sources for %d+ points", must("wavemill generate ONLY=family=queue"))
    assert.matches("exists already", wavemill("wavemill init").err)
  end)

  it("finds the supplied matrices, and the user's config.mk", function()
    home:write("config.mk", "MATRIX = gen/matrices/paper.lua\nONLY = backend=sfq\n")
    assert.matches("for 28 points", must("wavemill generate; rm config.mk"))
  end)

  it("verifies, measures and charts the guide's queue", function()
    follow("Your own queue")
    local rows = home:rows("queue")
    assert.equal(4, #rows)
    for _, row in ipairs(rows) do
      assert.same({ "ok", "linearizable", stage:read("revision") }, { row.status, row.verdict, row.commit .. "\n" })
    end
    assert.matches(">mine<", must("cat plots/*/queue-threads-balanced.svg"))
    assert.matches("exists already", wavemill("wavemill new-queue sfq").err)
    assert.matches("a queue's name is", wavemill("wavemill new-queue ../up").err)
  end)

  it("reports that queue as wrong once it is broken, and never recommends it", function()
    local broken, edits = home:read("templates/queue/mine.h"):gsub("head %+ 1,", "head + 1 + (head %% 64 == 5),")
    assert.equal(1, edits)
    home:write("templates/queue/mine.h", broken)
    assert.matches("2 points failed", wavemill("wavemill -j matrix").out)
    for _, row in ipairs(home:rows("queue")) do
      local is_mine = row.backend == "mine"
      assert.same({ is_mine and "wrong" or "ok", is_mine }, { row.status, row.succ_mops == "" })
    end
    assert.not_matches("mine", must("wavemill best"))
  end)

  it("measures and charts the guide's family", function()
    follow("Your own family")
    local rows = home:rows("triple")
    assert.equal(6, #rows)
    assert.is_true(tonumber(rows[1].gbps) > 0)
    assert.matches(">4K<.*>plain<", must("cat plots/*/triple-items-b64.svg"))
  end)

  it("has written nothing into the prefix", function()
    assert.equal(as_installed, prefix_listing())
  end)
end)
