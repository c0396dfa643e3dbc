-- Fills plots/report.html: one page that holds its charts, rows, style and script.

local datasets = require("report.datasets")
local fs = require("core.fs")
local publish = require("report.publish")
local results = require("store.results")
local text = require("core.text")
local tree = require("core.tree")
local views = require("report.views")
local winners = require("report.winners")

local MAX_LISTED = 1000
local SETUP_COLUMNS = { "platform", "arch", "driver", "compiler", "flags", "commit" }
local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;", ["'"] = "&#39;" }

---@param plain string
---@return string
local function escape(plain)
  return (plain:gsub("[&<>\"']", ENTITIES))
end

---@param lines string[][] headings first
---@param class string
---@return string
local function html_table(lines, class)
  local out = {}
  for n = 1, math.min(#lines, MAX_LISTED + 1) do
    local tag, cells = n == 1 and "th" or "td", {}
    for i, cell in ipairs(lines[n]) do
      cells[i] = ("<%s>%s</%s>"):format(tag, escape(cell), tag)
    end
    out[n] = "<tr>" .. table.concat(cells) .. "</tr>\n"
  end
  local more = #lines - #out > 0 and ("<p>And %d more.</p>\n"):format(#lines - #out) or ""
  return ('<div class="scroll"><table class="%s">\n%s</table></div>\n%s'):format(class, table.concat(out), more)
end

---@param dataset Dataset
---@return string
local function heading(dataset)
  return ("<h3>%s on %s</h3>\n"):format(escape(views.of(dataset.family).title), escape(dataset.device))
end

---@param dataset Dataset
---@return string
local function winners_of(dataset)
  local found, stale, fixed = winners.of(dataset)
  local note = stale > 0 and ("<p>Left out: %s.</p>\n"):format(text.count(stale, "stale row")) or ""
  local content = #found > 0
    and ("<p>%s</p>\n%s"):format(escape(fixed), html_table(winners.table(found, dataset.family), "winners"))
  return heading(dataset) .. (content or "<p>No current, successful row to rank.</p>\n") .. note
end

---@param charts Chart[]
---@param output string
---@return string
local function figures(charts, output)
  local out, last = {}, nil
  for _, chart in ipairs(charts) do
    local slice, stem = chart.slice, chart.folder .. "/" .. chart.name
    local group = views.of(slice.family).title .. (slice.device and " on " .. slice.device or " across devices")
    if group ~= last then
      out[#out + 1] = ('%s<h3>%s</h3>\n<div class="charts">\n'):format(last and "</div>\n" or "", escape(group))
    end
    local picture = assert(fs.read(output .. "/" .. stem .. ".svg")):gsub("%s+", " "):gsub("[%%#&<>\"]", function(c)
      return ("%%%02X"):format(c:byte())
    end)
    local figure = '<figure><img src="data:image/svg+xml;charset=utf-8,%s" alt="%s">'
      .. "<figcaption>%s.{svg,png,pdf}</figcaption></figure>\n"
    local description = escape(chart.title .. ". " .. table.concat(chart.subtitle, " · "))
    out[#out + 1], last = figure:format(picture, description, stem), group
  end
  return last and table.concat(out) .. "</div>\n" or "<p>Nothing to draw.</p>\n"
end

---The rows as hidden text, split by tabs; the page's script builds the table a page at a time.
---@param dataset Dataset
---@return string
local function rows_of(dataset)
  local family, axes = dataset.family, datasets.axes(dataset.family, { "backend" })
  local shown = datasets.varying(dataset.rows, axes)
  local figures_shown = text.concat({ family.metric, "spread_pct", "status" }, family.columns, family.rates)
  local columns, lines = {}, {}
  for _, column in ipairs(text.concat({ "backend" }, shown, figures_shown, { "disturbed", "stale" })) do
    local is_empty = dataset.rows[1][column] == (column == "stale" and "0" or nil)
      and #datasets.varying(dataset.rows, { column }) == 0
    columns[#columns + 1] = not is_empty and not text.contains(columns, column) and column or nil
  end
  local cells, safe = {}, text.memo(function(cell)
    return escape((cell:gsub("%c", " ")))
  end)
  for n, row in ipairs(dataset.rows) do
    for i = 1, #columns do
      local cell = row[columns[i]] or ""
      cells[i] = cell:find("^[%w.]*$") and cell or safe[cell]
    end
    lines[n] = table.concat(cells, "\t")
  end
  local block = '%s<p>%s</p>\n<div class="rows"><pre hidden>%s\n%s</pre></div>\n'
  local fixed = datasets.words(dataset.rows[1], text.without(axes, shown))
  return block:format(heading(dataset), escape(fixed), escape(table.concat(columns, "\t")), table.concat(lines, "\n"))
end

---@param dataset Dataset
---@return string
local function problems_of(dataset)
  local failed, disturbed, skipped = {}, {}, {}
  local axes = text.concat({ "backend" }, datasets.varying(dataset.rows, datasets.axes(dataset.family, { "backend" })))
  for _, row in ipairs(dataset.rows) do
    local list = results.is_failure(row.status) and failed or row.status == "skipped" and skipped
    if list then
      list[#list + 1] = { row.status, datasets.words(row, axes), row.reason or "" }
    elseif row.disturbed then
      disturbed[#disturbed + 1] = { "disturbed", datasets.words(row, axes), row.disturbed }
    end
  end
  local lines = text.concat({ { "Status", "Point", "Reason" } }, failed, disturbed, skipped)
  return #lines > 1 and heading(dataset) .. html_table(lines, "problems") or ""
end

---@param all Dataset[]
---@return string
local function setups(all)
  local lines = { { "Device", "Family", "Rows", "Platform", "Target", "Driver", "Compiler", "Flags", "Commit" } }
  for _, dataset in ipairs(all) do
    for _, rows in ipairs(datasets.group(dataset.rows, SETUP_COLUMNS)) do
      local cells = { dataset.device, dataset.family.name, tostring(#rows) }
      for _, column in ipairs(SETUP_COLUMNS) do
        cells[#cells + 1] = rows[1][column] or "unknown"
      end
      lines[#lines + 1] = cells
    end
  end
  return html_table(lines, "setups")
end

---@param all Dataset[]
---@param section fun(dataset: Dataset): string
---@param otherwise string
---@return string
local function for_each(all, section, otherwise)
  local parts = {}
  for i, dataset in ipairs(all) do
    parts[i] = section(dataset)
  end
  local html = table.concat(parts)
  return html ~= "" and html or "<p>" .. otherwise .. "</p>\n"
end

---@param all Dataset[]
---@param charts Chart[] already drawn
---@param note string about the charts that were left out
---@param output string
return function(all, charts, note, output)
  local parts = {
    style = tree.need("plots/report.css").content,
    script = tree.need("plots/report.js").content,
    winners = for_each(all, winners_of, "There are no results yet. Run <code>make -j matrix</code>."),
    charts = (note ~= "" and "<p>" .. escape(note) .. "</p>\n" or "") .. figures(charts, output),
    rows = for_each(all, rows_of, "None."),
    problems = for_each(all, problems_of, "None."),
    setups = setups(all),
  }
  local html = tree.need("plots/report.html").content:gsub("{{(%a+)}}", parts)
  fs.write(output .. "/index.html", html .. publish.PAGE_MARK)
end
