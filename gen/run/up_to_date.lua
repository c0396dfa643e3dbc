-- Remembers how the last finished run ended, so that a run with nothing to do opens no row. Any
-- change to a row, a CSV, a source or a template, even of its date, invalidates the record.

local fs = require("core.fs")
local hash = require("core.hash")
local keys = require("run.keys")
local overlay = require("core.overlay")
local owned = require("core.owned")
local selection = require("run.selection")
local settings = require("core.settings")
local shell = require("core.shell")

local NAME = "build/settled"

local up_to_date = {}

---@param folders string[]
---@return string key of the names, sizes and dates of all that they hold
local function listing(folders)
  return (shell.capture("LC_ALL=C ls -lnRL --time-style=+%s.%N -- " .. shell.join(folders) .. " 2>&1 | cksum"))
end

---@return string
local function outputs()
  return listing({ settings.work .. "/results", settings.work .. "/generated" })
end

---@param models Target[]
---@param job_lists Job[][] one for each model
---@return string key of what a run is asked to do
function up_to_date.request(models, job_lists)
  local words, folders = { settings.get("REPEAT") or "", settings.get("RACE_SECONDS") or "", selection.file() }, {}
  for i, target in ipairs(models) do
    words[#words + 1] = keys.of_all(job_lists[i], target.device)
  end
  for _, root in ipairs(overlay.roots) do
    table.move({ root .. "/templates", root .. "/gen", root .. "/runners" }, 1, 3, #folders + 1, folders)
  end
  return hash(table.concat(words), listing(folders))
end

---@param request string
---@return string? summary of the last run, if it had this request and nothing has changed since
---@return boolean? all_well
function up_to_date.recall(request)
  local key, outcome, summary = (fs.read(settings.work .. "/" .. NAME) or ""):match("^(%x+) (%a+)\n(.*)")
  if key and key == hash(request, outputs(), outcome, summary) then
    return summary, outcome == "ok"
  end
end

---@param request string
---@param summary string
---@param all_well boolean
function up_to_date.remember(request, summary, all_well)
  local outcome = all_well and "ok" or "failed"
  if owned.is_ours(NAME) or not fs.kind(settings.work .. "/" .. NAME) then
    owned.write(NAME, ("%s %s\n%s"):format(hash(request, outputs(), outcome, summary), outcome, summary))
  end
end

return up_to_date
