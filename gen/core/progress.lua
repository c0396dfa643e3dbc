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
---@field first_step? integer when that began, if it had to wait
---@field shown integer?
---@field is_open? boolean its total may still grow
---@field foreseen integer steps that are likely to be added
local Progress = {}
Progress.__index = Progress

---@param label string
---@param total integer
---@param expected number
---@param at_once? integer how many steps are taken side by side
---@return Progress
function Progress.new(label, total, expected, at_once)
  local fields = { label = label, total = total, done = 0, expected = expected, spent = 0, foreseen = 0 }
  fields.started, fields.at_once = os.time(), at_once or 1
  return setmetatable(fields, Progress)
end

---@type Progress? the open one, once it has taken a step; any other then shows only its end
local foremost

---One whose steps are added as they become known, and which ends with Progress:close.
---@param label string
---@param at_once integer
---@return Progress
function Progress.open(label, at_once)
  local self = Progress.new(label, 0, 0, at_once)
  self.is_open = true
  return self
end

---@param steps integer
---@param seconds number
function Progress:expect(steps, seconds)
  self.total, self.expected = self.total + steps, self.expected + seconds
end

---Prints a line that stays.
---@param line string
function Progress.note(line)
  io.stderr:write(on_terminal and "\r\27[K" or "", line, "\n")
end

function Progress:close()
  if self.done > 0 and self.done == self.total then
    local took = text.duration(os.time() - self.started)
    Progress.note(("%s %d/%d, done in %s"):format(self.label, self.done, self.total, took))
  end
  foremost = foremost ~= self and foremost or nil
end

---@param expected number seconds that this step was expected to take
---@param what string
function Progress:step(expected, what)
  local now = os.time()
  if self.is_open and self.done == 0 then
    foremost, self.first_step = self, now - math.min(now - self.started, math.ceil(expected))
  end
  self.done, self.spent = self.done + 1, self.spent + expected
  if self.done == self.total and not self.is_open then
    return self:close()
  elseif (foremost or self) ~= self or not (on_terminal or not self.shown or now - self.shown >= 5) then
    return
  end
  self.shown = now
  -- The estimate leans on the observed pace as it accumulates; the clock has whole seconds.
  local pace = (now - (self.first_step or self.started) + 3) / (self.spent + 3 * self.at_once)
  local left = self.expected - self.spent + self.foreseen * self.spent / self.done
  local line = ("%s %d/%d, %s left: %s"):format(self.label, self.done, self.total + self.foreseen,
    text.duration(left * pace), what)
  io.stderr:write(on_terminal and "\r\27[K" .. line:sub(1, 79) or line .. "\n")
end

return Progress
