local Sandbox = require("support.sandbox")
local shell = require("core.shell")
local Toy = require("support.toy")

local on_slurm = require("support.needs")({ "slurmctld", "slurmd", "sbatch", "munged" }, it, pending)

describe("make matrix on a two-node Slurm", function()
  local cluster, lifeline, box
  -- Shard S waits before its Nth point while the file `hold` has the line S:N, so that a test can act
  -- on jobs that are known to be running.
  local GATE = Toy.PASS_PROBE .. [[n=0; while read -r point; do
      n=$((n + 1))
      while grep -qx "$SLURM_ARRAY_TASK_ID:$n" hold; do
        touch "held-${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"; sleep 0.05
      done
      echo "$SLURMD_NODENAME $SLURM_ARRAY_JOB_ID" >>nodes; echo "$point" | "$@"
    done]]

  local function start_cluster()
    cluster = Sandbox.new("slurm")
    local port = 20000 + tonumber((shell.capture("echo $PPID"))) % 4000 * 3
    local command = "exec sh tests/support/slurm-cluster.sh %s %d >%s/outcome"
    lifeline = assert(io.popen(command:format(cluster.path, port, cluster.path), "w"))
    Toy.await("Slurm", function()
      return (cluster:read("outcome") or ""):find("\n")
    end)
    assert(cluster:read("outcome") == "up\n", cluster:read("log"))
  end

  local function slurm(command)
    return box:shell(("SLURM_CONF=%s/slurm.conf %s"):format(cluster.path, command))
  end

  -- The tests share a folder, each with points of its own, which saves building and probing.
  local function matrix(first, last, held)
    if not cluster then
      start_cluster()
      box = Toy.new("my work")
      box:write("gate", GATE)
    end
    box:shell('cd "$box" && rm -rf results toy.log nodes held-*')
    box:write("hold", held or "")
    box:write("matrix.lua", Toy.block(('backend = "one", n = range(%d, %d)'):format(first, last)))
    local settings = "-j matrix SLURM=--partition=gpu SHARDS=2 RUN_UNDER='sh gate' SLURM_CONF=%s/slurm.conf"
    return box:command(settings:format(cluster.path))
  end

  local function held_job()
    local job
    Toy.await("a job to reach the gate", function()
      job = box:shell('ls "$box"'):match("held%-([%d_]+)")
      return job
    end)
    return job
  end

  teardown(function()
    if lifeline then
      lifeline:close()
    end
  end)

  on_slurm("measures as one array on both nodes, and submits nothing the second time", function()
    local command = matrix(1, 6, "1:1\n")
    local run = box:start(command)
    held_job()
    Toy.await("the other shard", function()
      return #box:row_files() >= 3
    end)
    box:write("hold", "")
    local said, succeeded = run.finish()
    assert.is_true(succeeded, said)
    assert.matches("measuring 6/6", said)
    assert.equal(6, #box:rows("toy"))
    local first, second = box:shell('sort -u "$box/nodes"'):match("^a (%d+)\nb (%d+)$")
    assert.equal(assert(first), second)
    local jobs = slurm("squeue -h -t all | wc -l")
    box:shell(command)
    assert.same({ jobs, 6 }, { slurm("squeue -h -t all | wc -l"), #box:log() })
  end)

  on_slurm("keeps a cancelled shard's rows, and the next run resumes", function()
    local command = matrix(11, 16, "1:3\n")
    local run = box:start(command)
    slurm("scancel " .. held_job())
    local said, succeeded = run.finish()
    assert.is_false(succeeded)
    assert.matches("1 measurement did not take place", said)
    assert.equal(5, #box:rows("toy"))
    box:write("hold", "")
    box:shell(command)
    assert.same({ 6, 6 }, { #box:rows("toy"), #box:log() })
  end)

  on_slurm("cancels the array at Ctrl-C", function()
    local command = matrix(21, 22, "1:1\n2:1\n")
    local run = box:start(command)
    held_job()
    run.signal("INT")
    assert.matches("interrupted", (run.finish()))
    assert.equal("", slurm("squeue -h -t pending,running"))
  end)

  on_slurm("waits for the jobs of a run that was killed, and measures nothing twice", function()
    local command = matrix(31, 32, "1:1\n2:1\n")
    local killed = box:start(command)
    held_job()
    killed.signal("KILL")
    killed.finish()
    local run = box:start(command .. ' >"' .. box.path .. '/said"')
    Toy.await("the next run", function()
      return (box:read("said") or ""):find("waiting for Slurm jobs")
    end)
    box:write("hold", "")
    assert.is_true(select(2, run.finish()))
    assert.same({ 2, 2 }, { #box:rows("toy"), #box:log() })
  end)

  on_slurm("follows its jobs to another cluster", function()
    local command = matrix(71, 72, "1:1\n2:1\n")
    box:shell([[mkdir "$box/far"
      for tool in sbatch squeue scancel; do ln -s "$PWD/tests/farm/mocks/far_cluster.sh" "$box/far/$tool"; done]])
    local far = ('env PATH="%s/far:$PATH" '):format(box.path)
    local killed = box:start(far .. command .. " SLURM='--partition=gpu -M far'")
    held_job()
    killed.signal("KILL")
    killed.finish()
    -- This run knows the cluster only from what the killed one left.
    local run = box:start(far .. command .. ' >"' .. box.path .. '/said-far"')
    Toy.await("the next run", function()
      return (box:read("said-far") or ""):find("waiting for Slurm jobs")
    end)
    box:shell("sleep 0.5")
    run.signal("INT")
    run.finish()
    Toy.await("the jobs to be cancelled", function()
      return slurm("squeue -h -t pending,running") == ""
    end)
    box:write("hold", "")
    box:shell(far .. command .. " SLURM=--clusters=far")
    assert.equal(2, #box:rows("toy"))
  end)

  on_slurm("refuses a job whose device is not the planned one", function()
    local command = matrix(41, 41)
    local result = box:run(command .. " WAVEMILL_WAVE_SIZE=64")
    assert.matches("this job got .*wave 64.*meant for .*wave 32", result.err)
    assert.same({}, box:log())
  end)

  on_slurm("searches a user's kernel, an array a round", function()
    local command = matrix(61, 61)
    box:shell('cp tests/kernels/files/faults.c* "$box"')
    box:write("matrix.lua", require("support.kernels").twice('params = { FAULT = { "none", 0 } }, search = 2'))
    box:shell(command .. " RUN_UNDER=")
    local rows = box:rows("twice")
    assert.same({ 2, "ok", "5", "5" }, { #rows, rows[1].status, rows[1].repeats, rows[2].repeats })
  end)

  on_slurm("passes on why sbatch refuses its options", function()
    local command = matrix(51, 51)
    local result = box:run(command .. " SLURM=--partition=none")
    assert.matches("invalid partition.*sbatch refused SLURM='%-%-partition=none'", result.err)
  end)
end)
