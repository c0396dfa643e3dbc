-- All the measuring of one `make matrix`: the listed points, then the searches' rounds and their finals, and then
-- whatever the families' reviews want measured again.

local backlog = require("run.backlog")
local dispatch = require("run.dispatch")
local lists = require("core.lists")
local Pipeline = require("run.pipeline")
local Progress = require("core.progress")
local review = require("run.reviews")
local searches = require("run.searches")
local tasks = require("core.tasks")

---One model's part of the run.
---@class Course
---@field target Target
---@field jobs Job[] with their keys; it gains those that the searches choose
---@field searches Search[]

---@param course Course
---@return integer points that its searches may still choose, as far as that is known
local function unchosen(course)
  local count = 0
  for _, search in ipairs(course.searches) do
    local is_open = not search.is_over and not search.block.search_seconds
    count = count + (is_open and search.block.search - #search.cases or 0)
  end
  return count
end

---@param course Course whose jobs so far have rows
---@param pipeline Pipeline
---@return Job[] next none when all is done
local function next_jobs(course, pipeline)
  local jobs = searches.advance(course.searches, course.jobs, course.target)
  if not jobs[1] then
    jobs = review(course.jobs, course.target, function()
      pipeline:pause()
    end)
    -- A review may have found the leader wrong, and then a search needs other finalists.
    jobs = jobs[1] and jobs or searches.advance(course.searches, course.jobs, course.target)
  end
  backlog.look_up(jobs)
  return jobs
end

---@param courses Course[]
---@param rounds Job[][] one for each
---@param pipelines Pipeline[]
---@param progress Progress
---@param is_first boolean
---@return integer missed how many runs gave no row, because their Slurm job ended early
local function measure(courses, rounds, pipelines, progress, is_first)
  local running, list = {}, {}
  progress.foreseen = 0
  for i, course in ipairs(courses) do
    progress.foreseen = progress.foreseen + unchosen(course)
    for _, search in ipairs(course.searches) do
      for _, job in ipairs(search.cases --[[@as Job[] ]]) do
        job.is_searched = true
      end
    end
    running[i] = tasks.spawn(function()
      local left = pipelines[i]:round(rounds[i], function()
        return searches.ahead(course.searches, course.target)
      end, not is_first)
      list = lists.concat(list, left)
    end)
  end
  tasks.join(running)
  if list[1] then
    dispatch.through_slurm(list, progress)
  end
  return progress.total - progress.done
end

---@param courses Course[] whose jobs have their stored rows
---@return integer missed
return function(courses)
  local at_once, pipelines, rounds, missed = 0, {}, {}, 0
  for _, course in ipairs(courses) do
    at_once = at_once + #course.target.devices
  end
  local progress = Progress.open("measuring", at_once)
  for i, course in ipairs(courses) do
    pipelines[i], rounds[i] = Pipeline.new(course.target, progress), lists.concat(course.jobs)
  end
  tasks.run(function()
    local goes_on = true
    missed = measure(courses, rounds, pipelines, progress, true)
    while missed == 0 and goes_on do
      goes_on = false
      for i, course in ipairs(courses) do
        rounds[i] = next_jobs(course, pipelines[i])
        goes_on = goes_on or rounds[i][1] ~= nil
      end
      missed = goes_on and measure(courses, rounds, pipelines, progress, false) or 0
    end
    for _, pipeline in ipairs(pipelines) do
      pipeline:pause()
    end
  end)
  progress:close()
  return missed
end
