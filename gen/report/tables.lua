-- Tables as plain text, Markdown and LaTeX.

local fail = require("core.fail")
local settings = require("core.settings")
local text = require("core.text")

---@class TableFormat
---@field escape fun(cell: string): string
---@field table fun(title: string, lines: string[][], right: table<integer, boolean>): string of escaped text

local LATEX = {
  ["\\"] = "\\textbackslash{}",
  ["~"] = "\\textasciitilde{}",
  ["^"] = "\\textasciicircum{}",
  ["<"] = "\\textless{}",
  [">"] = "\\textgreater{}",
  ["|"] = "\\textbar{}",
  ["`"] = "\\textasciigrave{}",
  ["["] = "{[}",
  ["*"] = "{*}",
}
for special in ("#$%&_{}"):gmatch(".") do
  LATEX[special] = "\\" .. special
end

---@type table<string, TableFormat>
local FORMATS = {
  text = {
    escape = tostring,
    table = function(title, lines, right)
      return title .. "\n" .. text.columns(lines, right)
    end,
  },
  markdown = {
    escape = function(cell)
      -- An underscore inside a word means nothing to Markdown, and axis names are full of them.
      return (cell:gsub("[\\`*|<>%[%]&$~]", "\\%0"):gsub("%f[%w_]_", "\\_"))
    end,
    table = function(title, lines, right)
      local out, rule = { "**" .. title .. "**", "" }, {}
      for i in ipairs(lines[1]) do
        rule[i] = right[i] and "---:" or "---"
      end
      for _, cells in ipairs(lines) do
        out[#out + 1] = "| " .. table.concat(cells, " | ") .. " |"
      end
      table.insert(out, 4, "|" .. table.concat(rule, "|") .. "|")
      return table.concat(out, "\n") .. "\n"
    end,
  },
  latex = {
    escape = function(cell)
      return (cell:gsub("%p", LATEX):gsub("×", "$\\times$"))
    end,
    table = function(title, lines, right)
      local out, alignment = {}, ""
      for i in ipairs(lines[1]) do
        alignment = alignment .. (right[i] and "r" or "l")
      end
      for i, cells in ipairs(lines) do
        out[i] = table.concat(cells, " & ") .. (i == 1 and " \\\\ \\hline\n" or " \\\\\n")
      end
      local frame = "\\begin{table}\n\\caption{%s}\n\\begin{tabular}{%s}\n\\hline\n%s\\hline\n"
        .. "\\end{tabular}\n\\end{table}\n"
      return frame:format(title, alignment, table.concat(out))
    end,
  },
}

local tables = {}

---@return string name what FORMAT asks for
function tables.format()
  local name = settings.get("FORMAT") or "text"
  if not FORMATS[name] then
    fail.with("unknown FORMAT=%s; %s", name, text.suggest(name, text.sorted_keys(FORMATS)))
  end
  return name
end

---@param title string
---@param lines string[][] headings first
---@param right table<integer, boolean> the columns to align right
---@return string
function tables.render(title, lines, right)
  local format, escaped = FORMATS[tables.format()], {}
  for n, cells in ipairs(lines) do
    escaped[n] = {}
    for i, cell in ipairs(cells) do
      escaped[n][i] = format.escape((cell:gsub("%c", " ")))
    end
  end
  return format.table(format.escape((title:gsub("%c", " "))), escaped, right)
end

return tables
