-- Lua functions that take turns: each runs until it waits, for a program (core/processes.lua) or for another.

local fail = require("core.fail")
local processes = require("core.processes")

---@class Task
---@field is_done boolean
---@field package thread thread
---@field package is_ready fun(): any

local tasks = {}

---@type Task[]?
local all

---@return boolean
local function always()
  return true
end

---It is dropped when tasks.run returns, and an error in it is raised there.
---@param body fun()
---@return Task
function tasks.spawn(body)
  local task = { is_done = false, is_ready = always }
  task.thread = coroutine.create(function()
    local succeeded, problem = xpcall(body, fail.describe)
    task.is_done = true
    return not succeeded and problem or nil
  end)
  table.insert(assert(all), task)
  return task
end

---@param is_ready fun(): any is asked after every event, so it must be quick
function tasks.wait(is_ready)
  if not is_ready() then
    coroutine.yield(is_ready)
  end
end

---Lets the others have a turn.
function tasks.yield()
  coroutine.yield(always)
end

---@param list Task[]
function tasks.join(list)
  for _, task in ipairs(list) do
    tasks.wait(function()
      return task.is_done
    end)
  end
end

---@return boolean whether any task has run
local function give_turns()
  local list, has_run, i = assert(all), false, 1
  while list[i] do
    local task = list[i]
    if task.is_ready() then
      local succeeded, result = coroutine.resume(task.thread)
      if not succeeded or task.is_done and result then
        error(result, 0)
      end
      task.is_ready, has_run = result, true
    end
    if task.is_done then
      table.remove(list, i)
    else
      i = i + 1
    end
  end
  return has_run
end

---Runs a function that may wait, and then cancels all that it has left running. Inside a task, it only calls it.
---@param body fun()
function tasks.run(body)
  if all then
    return body()
  end
  all = {}
  local succeeded, problem = xpcall(function()
    local first = tasks.spawn(body)
    while not first.is_done do
      if not give_turns() then
        assert(processes.any(), "every task waits for another")
        if not processes.read_line() then
          fail.interrupted()
        end
      end
    end
  end, fail.describe)
  all = nil
  processes.cancel_all()
  if not succeeded then
    error(problem, 0)
  end
end

---Calls `on_line` with each line that the process prints from now on, less empty ones, until it ends.
---@param process Child
---@param on_line fun(line: string): any true to stop sooner
---@return integer? status nil if it was stopped sooner
function tasks.follow(process, on_line)
  while true do
    tasks.wait(function()
      return process.lines[1] or process.status
    end)
    if not process.lines[1] then
      return process.status
    elseif on_line(table.remove(process.lines, 1)) then
      return nil
    end
  end
end

---@type Child?
local ticker

---Has waiting tasks asked every second, for those that look at the time.
function tasks.keep_time()
  if not (ticker and processes.is_running(ticker)) then
    ticker = processes.start("while sleep 1; do echo; done", { is_dispensable = true })
  end
end

return tasks
