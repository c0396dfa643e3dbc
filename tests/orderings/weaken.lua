-- Makes each ordering of the six queues relaxed, one at a time, and runs `make verify` on weak memory:
--
--     lua tests/orderings/weaken.lua [SCHEDULES [PATTERN]]
--
-- It fails if one is not caught, unless unseen.lua says why the model cannot see it. One that is not
-- listed there gets twenty times the schedules.

package.path = "gen/?.lua;tests/?.lua;" .. package.path
local fs = require("core.fs")
local shell = require("core.shell")
local unseen = require("orderings.unseen")

local usual, pattern = tonumber(arg[1] or 500), arg[2] or ""
local sites, switched = require("orderings.sites")()
local work = shell.capture("mktemp -d")
for path, content in pairs(switched) do
  fs.write(work .. "/" .. path, content)
end

-- Returns the violation, if there is one.
local function verify(site, backends, suite, schedules)
  local command = "WAVEMILL_WEAKEN=%d make -s verify PLATFORM=cpu MEMORY=weak WORK=%s "
    .. "BACKEND='%s' SUITE=%s SCHEDULES=%d 2>&1"
  local output, passed = shell.capture(command:format(site, work, backends, suite, schedules))
  return not passed and assert(output:match("violation: .-(SEED=[^\n]*)"), output) or nil
end

local function search(site, backends, rounds)
  for _, schedules in ipairs(rounds) do
    for _, suite in ipairs({ "churn", "seeds" }) do
      local found = verify(site, backends, suite, schedules)
      if found then
        assert(site < 0 or not verify(-1, backends, suite, schedules), "it fails with nothing weakened: " .. found)
        return found
      end
    end
  end
end

local caught, listed, missed, sound = 0, 0, 0, {}
for number, site in ipairs(sites) do
  if site.name:find(pattern) then
    sound[site.backends] = sound[site.backends] or not search(-1, site.backends, { usual })
    assert(sound[site.backends], site.backends .. " fails with nothing weakened")
    local in_slow_path = site.order == "WM_SEQ_CST" and site.name:find("^%S+_help ")
    local reason = unseen.by_name[site.name] or in_slow_path and unseen.slow_path
    local found = search(number, site.backends, reason and { usual } or { usual // 10, usual, 20 * usual })
    local outcome = found and "caught: " .. found:gsub(" %(.-%)", "") or reason and "unseen: " .. reason or "MISSED"
    print(("%s, %s, %s: %s"):format(site.name, site.order, site.place, outcome))
    io.stdout:flush()
    caught, listed = caught + (found and 1 or 0), listed + (not found and reason and 1 or 0)
    missed = missed + (not found and not reason and 1 or 0)
  end
end
os.execute("rm -rf " .. shell.quote(work))
print(("%d caught, %d that the model cannot see, %d missed"):format(caught, listed, missed))
os.exit(missed == 0)
