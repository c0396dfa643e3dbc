-- Makes each ordering of the six queues relaxed, one at a time, and runs `make verify` on weak memory:
--
--     lua tests/orderings/weaken.lua [SCHEDULES [PATTERN]]
--
-- It fails if one is not caught, unless unseen.lua says why the model cannot see it. One that is not
-- listed there gets twenty times the schedules. Those that are listed as standing in for each other
-- are then made relaxed together, and that must be caught.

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

-- Returns the violation, if there is one. `numbers` are those of the sites to weaken.
local function verify(numbers, backends, suite, schedules)
  local command = "WAVEMILL_WEAKEN='%s' make -s verify PLATFORM=cpu MEMORY=weak WORK=%s "
    .. "BACKEND='%s' SUITE=%s SCHEDULES=%d 2>&1"
  local output, passed = shell.capture(command:format(table.concat(numbers, " "), work, backends, suite, schedules))
  return not passed and assert(output:match("violation: .-(SEED=[^\n]*)"), output) or nil
end

local function search(numbers, backends, rounds)
  for _, schedules in ipairs(rounds) do
    for _, suite in ipairs({ "churn", "seeds" }) do
      local found = verify(numbers, backends, suite, schedules)
      if found then
        assert(#numbers == 0 or not verify({}, backends, suite, schedules), "it fails with nothing weakened: " .. found)
        return "caught: " .. found:gsub(" %(.-%)", "")
      end
    end
  end
end

local function say(...)
  print(string.format(...))
  io.stdout:flush()
end

local THOROUGH = { usual // 10, usual, 20 * usual }
local caught, listed, missed, sound = 0, 0, 0, {}
for number, site in ipairs(sites) do
  if site.name:find(pattern) then
    sound[site.backends] = sound[site.backends] or not search({}, site.backends, { usual })
    assert(sound[site.backends], site.backends .. " fails with nothing weakened")
    local reason = unseen.reason(site)
    local found = search({ number }, site.backends, reason and { usual } or THOROUGH)
    say("%s, %s, %s: %s", site.name, site.order, site.place, found or reason and "unseen: " .. reason or "MISSED")
    site.tried, site.caught = true, found
    caught, listed = caught + (found and 1 or 0), listed + (not found and reason and 1 or 0)
    missed = missed + (not found and not reason and 1 or 0)
  end
end

for _, group in ipairs(unseen.groups) do
  local numbers, all_tried = {}, true
  for number, site in ipairs(sites) do
    if group.has(site) and not site.caught then
      numbers[#numbers + 1], all_tried = number, all_tried and site.tried
    end
  end
  if all_tried and #numbers > 1 then
    local found = search(numbers, sites[numbers[1]].backends, THOROUGH)
    say("%s, %d together: %s", group.name, #numbers, found or "MISSED")
    missed = missed + (found and 0 or 1)
  end
end
os.execute("rm -rf " .. shell.quote(work))
say("%d caught, %d unseen for a listed reason, %d missed", caught, listed, missed)
os.exit(missed == 0)
