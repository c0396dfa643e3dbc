-- Fills plots/report.html: one page that holds its charts, rows, style and script.

local datasets = require("report.analysis.datasets")
local disqualified = require("report.analysis.disqualified")
local fs = require("core.fs")
local lists = require("core.lists")
local overlay = require("core.overlay")
local prose = require("report.analysis.prose")
local publish = require("report.output.publish")
local results = require("store.results")
local staleness = require("report.analysis.staleness")
local text = require("core.text")
local views = require("report.analysis.views")
local winners = require("report.analysis.winners")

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

---@param summary string
---@param content string HTML
---@param is_open? boolean
---@return string
local function folded(summary, content, is_open)
  local details = "<details%s>\n<summary>%s</summary>\n%s</details>\n"
  return details:format(is_open and " open" or "", escape(summary), content)
end

---@param family Family
---@param device string?
---@return string
local function title_of(family, device)
  return views.of(family).title .. (device and " on " .. device or " across devices")
end

---@param chart Chart
---@param output string
---@return string url that holds its SVG
local function picture_of(chart, output)
  local svg = assert(fs.read(("%s/%s/%s.svg"):format(output, chart.folder, chart.name)))
  return "data:image/svg+xml;charset=utf-8," .. svg:gsub("%s+", " "):gsub("[%%#&<>\",]", function(c)
    return ("%%%02X"):format(c:byte())
  end)
end

---@param chart Chart
---@param output string
---@param narrow? Chart to show instead on a narrow screen
---@return string
local function figure_of(chart, output, narrow)
  local description = escape(chart.full_title .. ". " .. table.concat(chart.conditions, " · "))
  local image = ('<img src="%s" alt="%s">'):format(picture_of(chart, output), description)
  if narrow then
    local source = '<picture><source media="(max-width: 40rem)" srcset="%s">%s</picture>'
    image = source:format(picture_of(narrow, output):gsub(" ", "%%20"), image)
  end
  local caption = (narrow or chart.caption) and ("<span>%s</span> "):format(description) or ""
  local figure = '<figure class="%s"><div>%s</div>'
    .. '<figcaption>%s<code>%s/%s.{svg,png,pdf%s}</code></figcaption></figure>\n'
  local class = chart.caption and "column" or narrow and "either" or "wide"
  return figure:format(class, image, caption, chart.folder, chart.name, chart.caption and ",tex" or "")
end

---@param answer Answer
---@param output string
---@return string
local function answer_of(answer, output)
  local family, out, ranked = answer.dataset.family, {}, ""
  local title = escape(title_of(family, answer.dataset.device))
  out[1] = ('<h3>%s</h3>\n<p class="verdict">%s</p>\n'):format(title, escape(answer.verdict))
  for i, detail in ipairs(answer.details) do
    out[i + 1] = ("<p>%s</p>\n"):format(escape(detail))
  end
  if answer.winners[1] then
    local lines, notes = winners.table(answer.winners, family)
    local content = "<p>%s</p>\n%s<p>%s</p>\n"
    local caption = escape(answer.caption:gsub("^%l", string.upper) .. ".")
    content = content:format(caption, html_table(lines, "winners"), escape(table.concat(notes, " ")))
    ranked = folded("Table of " .. text.count(#answer.winners, "winner"), content)
  end
  local figure = answer.chart and figure_of(answer.chart, output, answer.narrow) or ""
  return ("<article>\n<div>\n%s</div>\n%s%s</article>\n"):format(table.concat(out), figure, ranked)
end

---@param charts Chart[]
---@param output string
---@return string
local function figures(charts, output)
  local titles, groups, out = {}, {}, {}
  for _, chart in ipairs(charts) do
    local title = title_of(chart.slice.family, chart.slice.device)
    titles[#titles + 1], groups[title] = not groups[title] and title or nil, groups[title] or {}
    table.insert(groups[title], figure_of(chart, output))
  end
  for i, title in ipairs(titles) do
    local content = ('<div class="charts">\n%s</div>\n'):format(table.concat(groups[title]))
    out[i] = folded(("%s: %s"):format(title, text.count(#groups[title], "chart")), content, #titles == 1)
  end
  return out[1] and table.concat(out) or "<p>Nothing to draw.</p>\n"
end

---The rows as hidden text, split by tabs; the page's script builds the table a page at a time.
---@param dataset Dataset
---@return string
local function rows_of(dataset)
  local family, axes = dataset.family, datasets.axes(dataset.family, { "backend" })
  local shown = datasets.varying(dataset.rows, axes)
  local figures_shown = lists.concat({ family.metric, "spread_pct", "status" }, family.columns, family.rates)
  local columns, lines = {}, {}
  for _, column in ipairs(lists.concat({ "backend" }, shown, figures_shown, { "disturbed", "stale" })) do
    local is_empty = dataset.rows[1][column] == (column == "stale" and "0" or nil)
      and #datasets.varying(dataset.rows, { column }) == 0
    if not is_empty and not lists.contains(columns, column) then
      columns[#columns + 1] = column
    end
  end
  local cells, safe = {}, lists.memo(function(cell)
    return escape((cell:gsub("%c", " ")))
  end)
  for n, row in ipairs(dataset.rows) do
    for i = 1, #columns do
      local cell = row[columns[i]] or ""
      cells[i] = cell:find("^[%w.]*$") and cell or safe[cell]
    end
    lines[n] = table.concat(cells, "\t") .. "\t" .. safe[views.label(family, row)]
  end
  local block = '<p>%s</p>\n<div class="rows"><pre hidden>%s\tname\n%s</pre></div>\n'
  local fixed = prose.settings(family, dataset.rows[1], lists.without(axes, shown))
  fixed = fixed ~= "" and ("Every row has %s."):format(fixed) or ""
  block = block:format(escape(fixed), escape(table.concat(columns, "\t")), table.concat(lines, "\n"))
  return folded(("%s: %s"):format(title_of(family, dataset.device), text.count(#lines, "row")), block)
end

---Points with one reason share a line, which names what they have in common.
---@param dataset Dataset
---@return string
local function problems_of(dataset)
  local family, rows, counts = dataset.family, { failed = {}, disturbed = {}, skipped = {} }, {}
  local axes = lists.concat({ "backend" }, datasets.varying(dataset.rows, datasets.axes(family, { "backend" })))
  for _, row in ipairs(dataset.rows) do
    local kind = results.is_failure(row.status) and "failed" or row.status == "skipped" and "skipped"
    table.insert(rows[kind or row.disturbed and "disturbed"] or {}, row)
  end
  local lines = { { "Status", "Point", "Reason" } }
  for _, kind in ipairs({ "failed", "disturbed", "skipped" }) do
    local reason = kind == "disturbed" and "disturbed" or "reason"
    for _, group in ipairs(datasets.group(rows[kind], { "backend", "status", reason })) do
      local row = group[1]
      local words = views.marked(family, row, datasets.words(row, lists.without(axes, datasets.varying(group, axes))))
      words = group[2] and ("%s with %s"):format(text.count(#group, "point"), words) or words
      lines[#lines + 1] = { kind == "failed" and row.status or kind, words, row[reason] or "" }
    end
    counts[#counts + 1] = rows[kind][1] and #rows[kind] .. " " .. kind
  end
  local summary = ("%s: %s"):format(title_of(family, dataset.device), table.concat(counts, ", "))
  return lines[2] and folded(summary, html_table(lines, "problems"), #rows.failed > 0) or ""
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

---@param found Answer[] one for each dataset
---@param charts Chart[] already drawn
---@param note string about the charts that were left out
---@param output string
return function(found, charts, note, output)
  local all, cards = {}, {}
  for i, answer in ipairs(found) do
    all[i], cards[i] = answer.dataset, answer_of(answer, output)
  end
  for i, remark in ipairs(lists.concat(staleness.remarks(all), disqualified.remarks(all))) do
    remark = escape(remark):gsub("^%l", string.upper):gsub("`(.-)`", "<code>%1</code>")
    table.insert(cards, i, ('<p class="remark">%s.</p>\n'):format(remark))
  end
  local parts = {
    style = overlay.need("plots/report.css").content,
    script = overlay.need("plots/report.js").content,
    winners = all[1] and table.concat(cards) or "<p>There are no results yet. Run <code>make -j matrix</code>.</p>\n",
    charts = (note ~= "" and "<p>" .. escape(note) .. "</p>\n" or "") .. figures(charts, output),
    rows = for_each(all, rows_of, "None."),
    problems = for_each(all, problems_of, "None."),
    setups = setups(all),
  }
  local html = overlay.need("plots/report.html").content:gsub("{{(%a+)}}", parts)
  fs.write(output .. "/index.html", html .. publish.PAGE_MARK)
end
