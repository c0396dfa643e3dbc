-- Tables as plain text, Markdown and LaTeX.

local fail = require("core.fail")
local latex = require("report.output.latex")
local lists = require("core.lists")
local settings = require("core.settings")
local spelling = require("core.spelling")
local text = require("core.text")

---@class TableFormat
---@field escape fun(cell: string): string
---@field table fun(title: string, lines: string[][], right: table<integer, boolean>, notes: string[]): string

---@type table<string, TableFormat>
local FORMATS = {
  text = {
    escape = tostring,
    table = function(title, lines, right, notes)
      return title .. "\n" .. text.columns(lines, right) .. table.concat(lists.concat(notes, { "" }), "\n")
    end,
  },
  markdown = {
    escape = function(cell)
      -- An underscore inside a word means nothing to Markdown, and axis names are full of them.
      return (cell:gsub("[\\`*|<>%[%]&$~]", "\\%0"):gsub("%f[%w_]_", "\\_"))
    end,
    table = function(title, lines, right, notes)
      local out, rule = { "**" .. title .. "**", "" }, {}
      for i in ipairs(lines[1]) do
        rule[i] = right[i] and "---:" or "---"
      end
      for _, cells in ipairs(lines) do
        out[#out + 1] = "| " .. table.concat(cells, " | ") .. " |"
      end
      table.insert(out, 4, "|" .. table.concat(rule, "|") .. "|")
      return table.concat(lists.concat({ table.concat(out, "\n") }, notes), "\n\n") .. "\n"
    end,
  },
  latex = { escape = tostring, table = latex.table },
}

local tables = {}

---@param name string
---@return boolean
function tables.is_format(name)
  return FORMATS[name] ~= nil
end

---@return string name what FORMAT asks for
function tables.format()
  local name = settings.get("FORMAT") or "text"
  if not FORMATS[name] then
    fail.with("unknown FORMAT=%s; %s", name, spelling.suggest(name, lists.sorted_keys(FORMATS)))
  end
  return name
end

---@param title string
---@param lines string[][] headings first
---@param right table<integer, boolean> the columns to align right
---@param notes? string[] to go under it
---@return string
function tables.render(title, lines, right, notes)
  local format, escaped = FORMATS[tables.format()], {}
  for n, cells in ipairs(lists.concat(lines, { notes or {} })) do
    escaped[n] = {}
    for i, cell in ipairs(cells) do
      escaped[n][i] = format.escape((cell:gsub("%c", " ")))
    end
  end
  local under = table.remove(escaped)
  return format.table(format.escape((title:gsub("%c", " "))), escaped, right, under)
end

return tables
