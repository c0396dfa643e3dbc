-- Writes each chart as a file of gnuplot variables and data, and has the scripts in plots/ draw it.

local fail = require("core.fail")
local fs = require("core.fs")
local lists = require("core.lists")
local overlay = require("core.overlay")
local publish = require("report.output.publish")
local settings = require("core.settings")
local shell = require("core.shell")

---How a whole file of each format ends. gnuplot does not report a failed write.
local ENDINGS = { svg = "</svg>%s*$", png = "IEND\174B`\130$", pdf = "%%%%EOF%s*$" }

local gnuplot = {}

---Every byte that gnuplot or a shell could act on goes in as an octal escape.
---@param value any
---@return string
local function literal(value)
  if type(value) == "boolean" then
    return value and "1" or "0"
  elseif type(value) == "number" then
    return ("%.10g"):format(value)
  end
  local escaped = value:gsub("[^%w .,:()/_%%\128-\255-]", function(byte)
    return byte == "\n" and "\\n" or ("\\%04o"):format(byte:find("%c") and 32 or byte:byte())
  end)
  return '"' .. escaped .. '"'
end

---@param lines string[] gains the assignment
---@param name string
---@param value any a list becomes an array
local function assign(lines, name, value)
  if type(value) ~= "table" then
    lines[#lines + 1] = name .. " = " .. literal(value)
    return
  end
  local items = {}
  for i, item in ipairs(value) do
    items[i] = literal(item)
  end
  lines[#lines + 1] = ("array %s[%d] = [%s]"):format(name, #items, table.concat(items, ", "))
end

---@param lines string[]
---@param axis string gnuplot's name for it
---@param scale Scale
local function set_scale(lines, axis, scale)
  local ticks = {}
  for i, tick in ipairs(scale.ticks) do
    -- gnuplot reads a tick's label as a format.
    ticks[i] = literal((tick.label:gsub("%%", "%%%%"))) .. " " .. literal(tick.at)
  end
  if scale.is_log then
    lines[#lines + 1] = "set logscale " .. axis
  end
  lines[#lines + 1] = ("set %srange [%s:%s]"):format(axis, literal(scale.min), literal(scale.max))
  lines[#lines + 1] = ticks[1] and ("set %stics (%s)"):format(axis, table.concat(ticks, ", "))
    or ('set format %s ""'):format(axis)
end

---@param chart Chart
---@return string
local function source_of(chart)
  local lines, legend_width, tick_lines = { publish.CHART_BANNER .. publish.SELECTION .. "set encoding utf8" }, 0, 1
  for _, label in ipairs(chart.legend) do
    legend_width = math.max(legend_width, utf8.len(label) or #label)
  end
  for _, tick in ipairs(chart.x.ticks) do
    tick_lines = math.max(tick_lines, select(2, tick.label:gsub("\n", "")) + 1)
  end
  local values = { legend_width = legend_width, tick_lines = tick_lines, tick_width = 0 }
  for _, tick in ipairs(chart.y.ticks) do
    values.tick_width = math.max(values.tick_width, utf8.len(tick.label) or #tick.label)
  end
  for _, field in ipairs({ "name", "title", "x_title", "y_title", "value_title" }) do
    values["chart_" .. field] = chart[field]
  end
  values.subtitle = #chart.subtitle > 0 and chart.subtitle or { "" }
  for _, map in ipairs({ values, chart.values }) do
    for _, name in ipairs(lists.sorted_keys(map)) do
      assign(lines, name, map[name])
    end
  end
  set_scale(lines, "x", chart.x)
  set_scale(lines, "y", chart.y)
  if chart.colours then
    set_scale(lines, "cb", chart.colours)
  end
  for _, name in ipairs(lists.sorted_keys(chart.data)) do
    lines[#lines + 1] = ("$%s << END"):format(name)
    for _, record in ipairs(chart.data[name]) do
      local cells = {}
      for i, cell in ipairs(record) do
        cells[i] = cell == "NaN" and cell or type(cell) == "string" and '"' .. cell .. '"' or literal(cell)
      end
      lines[#lines + 1] = table.concat(cells, " ")
    end
    lines[#lines + 1] = #chart.data[name] == 0 and "NaN NaN NaN\nEND" or "END"
  end
  return table.concat(lines, "\n") .. "\n"
end

---@param chart Chart
---@return string commands that draw it, from the output folder
local function commands_for(chart)
  local lines = { "reset session" }
  assign(lines, "frame_script", overlay.need("plots/frame.gp").path)
  assign(lines, "style_script", overlay.need("plots/" .. chart.script .. ".gp").path)
  assign(lines, "chart_folder", chart.folder)
  lines[#lines + 1] = "load " .. literal(("%s/%s.gp"):format(chart.folder, chart.name))
  lines[#lines + 1] = "load " .. literal(overlay.need(("plots/%s.gp"):format(chart.renderer or "render")).path)
  return table.concat(lines, "\n") .. "\n"
end

---@param charts Chart[]
---@param output string an empty folder, which gets one subfolder a device
function gnuplot.draw(charts, output)
  local program = settings.get("GNUPLOT") or "gnuplot"
  if #charts > 0 and not select(2, shell.capture(program .. " --version")) then
    fail.with("cannot run `%s`; `make doctor` says how to get it", program)
  end
  local workers, batches = math.min(shell.cores(), 8), {}
  for i, chart in ipairs(charts) do
    fs.write(("%s/%s/%s.gp"):format(output, chart.folder, chart.name), source_of(chart))
    if chart.caption then
      fs.write(("%s/%s/%s.tex"):format(output, chart.folder, chart.name), publish.CAPTION_BANNER .. chart.caption)
    end
    local batch = (i - 1) % workers + 1
    batches[batch] = (batches[batch] or "") .. commands_for(chart)
  end
  local pipes, problems = {}, {}
  for i, batch in ipairs(batches) do
    local script = ("%s/.batch-%d"):format(output, i)
    fs.write(script, batch)
    local command = "cd %s && LC_ALL=C.UTF-8 exec %s -d .batch-%d 2>&1 </dev/null"
    pipes[i] = assert(io.popen(command:format(shell.quote(output), program, i)))
  end
  for i, pipe in ipairs(pipes) do
    local said = pipe:read("a")
    local succeeded, how, code = pipe:close()
    if not succeeded then
      problems[#problems + 1] = ("(%s %d)\n%s"):format(how, code, said:sub(-600))
    end
    os.remove(("%s/.batch-%d"):format(output, i))
  end
  if problems[1] then
    fail.with("gnuplot failed %s", problems[1])
  end
  for _, chart in ipairs(charts) do
    for extension, ending in pairs(ENDINGS) do
      local name = ("%s/%s.%s"):format(chart.folder, chart.name, extension)
      if not (fs.read(output .. "/" .. name) or ""):sub(-16):find(ending) then
        fail.with("gnuplot could not write all of %s; is the disk full? The earlier charts are kept", name)
      end
    end
  end
end

return gnuplot
