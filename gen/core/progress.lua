-- A progress line on standard error, with the time left.

local text = require("core.text")

---The Python module passes the line on to a terminal or a notebook.
local on_terminal = os.getenv("WAVEMILL_TERMINAL") == "1" or os.execute("test -t 2") == true

---@class Progress
---@field label string
---@field total integer steps
---@field done integer
---@field expected number seconds that all steps should take
---@field spent number the part of `expected` that belongs to finished steps
---@field at_once integer
---@field started integer
---@field shown integer?
local Progress = {}
Progress.__index = Progress

---@param label string
---@param total integer
---@param expected number
---@param at_once? integer how many steps are taken side by side
---@return Progress
function Progress.new(label, total, expected, at_once)
  local fields = { label = label, total = total, done = 0, expected = expected, spent = 0 }
  fields.started, fields.at_once = os.time(), at_once or 1
  return setmetatable(fields, Progress)
end

---Prints a line that stays.
---@param line string
function Progress.note(line)
  io.stderr:write(on_terminal and "\r\27[K" or "", line, "\n")
end

---@param expected number seconds that this step was expected to take
---@param what string
function Progress:step(expected, what)
  self.done, self.spent = self.done + 1, self.spent + expected
  local now, last = os.time(), self.done == self.total
  if not (on_terminal or last or not self.shown or now - self.shown >= 5) then
    return
  end
  self.shown = now
  -- The estimate leans on the observed pace as it accumulates; the clock has whole seconds.
  local pace = (now - self.started + 3) / (self.spent + 3 * self.at_once)
  local line = ("%s %d/%d, "):format(self.label, self.done, self.total)
  if last then
    Progress.note(line .. "done in " .. text.duration(now - self.started))
    return
  end
  line = line .. text.duration((self.expected - self.spent) * pace) .. " left: " .. what
  io.stderr:write(on_terminal and "\r\27[K" .. line:sub(1, 79) or line .. "\n")
end

return Progress
