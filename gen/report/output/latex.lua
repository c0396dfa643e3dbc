-- Captions and tables that compile with no package, whatever their text.

local lists = require("core.lists")

local ESCAPES = {
  ["\\"] = "\\textbackslash{}",
  ["~"] = "\\textasciitilde{}",
  ["^"] = "\\textasciicircum{}",
  ["<"] = "\\textless{}",
  [">"] = "\\textgreater{}",
  ["|"] = "\\textbar{}",
  ["`"] = "\\textasciigrave{}",
  ["'"] = "\\textquotesingle{}",
  ['"'] = "\\texttt{\\char34}",
  ["["] = "{[}",
  ["]"] = "{]}",
  ["*"] = "{*}",
  ["×"] = "$\\times$",
}
for special in ("#$%&_{}"):gmatch(".") do
  ESCAPES[special] = "\\" .. special
end
-- LaTeX knows these, but its default fonts lack them.
for letter in ("«»ÐÞðþĄąĐđĘęĮįŊŋŲųǪǫ˛‚„‹›"):gmatch(utf8.charpattern) do
  ESCAPES[letter] = ("{\\fontencoding{T1}\\selectfont %s}"):format(letter)
end

---pdfLaTeX stops at a character that the document has not set up. This prints its number instead.
local FALLBACK = "\\ifcsname u8:\\detokenize{%s}\\endcsname\\else"
  .. "\\expandafter\\def\\csname u8:\\detokenize{%s}\\endcsname{%s}\\fi%%\n"

---The characters across one column and across a page, at the sizes used here, and the lines down a page.
local COLUMN_WIDTH, PAGE_WIDTH, PAGE_LINES = 48, 100, 64
---The room between two columns of a table, in characters.
local GAP = 3

local latex = {}

---@param character string
---@return string? number nil if every LaTeX has the character
local function stand_in(character)
  local code = #character > 1 and utf8.codepoint(character) or 0
  return (code >= 0x80 and code < 0xA0 or code > 0xFF) and ("(U+%04X)"):format(code) or nil
end

---@param plain string
---@return string
local function escape(plain)
  return (plain:gsub("%c", " "):gsub(utf8.charpattern, ESCAPES):gsub("%-%-+", function(dashes)
    return ("-{}"):rep(#dashes)
  end))
end

---@param plain string
---@return string lines that must come before its escaped form, in the same group
local function fallbacks(plain)
  local lines = {}
  for character in plain:gmatch("[\194-\244][\128-\191]*") do
    lines[character] = stand_in(character) and FALLBACK:format(character, character, stand_in(character))
  end
  local sorted = lists.sorted_keys(lines)
  for i, character in ipairs(sorted) do
    sorted[i] = lines[character]
  end
  return table.concat(sorted)
end

---@param short string for a list of figures or tables, where the fallbacks do not reach
---@param long string
---@return string
local function caption(short, long)
  local listed = short:gsub(utf8.charpattern, stand_in)
  return ("\\caption%s{%s}\n"):format(listed ~= long and "[{" .. escape(listed) .. "}]" or "", escape(long))
end

---What goes inside a figure, after its picture.
---@param title string
---@param sentences string
---@param label string holds no special character
---@return string
function latex.caption(title, sentences, label)
  local long = title .. ". " .. sentences
  return fallbacks(long) .. caption(title, long) .. ("\\label{fig:%s}\n"):format(label)
end

---Narrows the widest columns until all fit a page.
---@param lines string[][]
---@return integer[] widths in characters
---@return integer[] natural the same before narrowing
---@return integer total of the widths and gaps
local function column_widths(lines)
  local natural, total = {}, GAP * #lines[1]
  for i in ipairs(lines[1]) do
    natural[i] = 1
    for _, cells in ipairs(lines) do
      natural[i] = math.max(natural[i], utf8.len(cells[i]) or #cells[i])
    end
    total = total + natural[i]
  end
  local widths = lists.concat(natural)
  for _ = PAGE_WIDTH + 1, total do
    local widest = assert(lists.index(widths, math.max(table.unpack(widths))))
    widths[widest] = widths[widest] - 1
  end
  return widths, natural, math.min(total, PAGE_WIDTH)
end

---One float, or several if it is longer than a page.
---@param title string
---@param lines string[][] headings first
---@param right table<integer, boolean>
---@param notes string[]
---@return string
function latex.table(title, lines, right, notes)
  local widths, natural, total = column_widths(lines)
  local alignment, rows, pages, used = {}, {}, {}, math.huge
  for i, width in ipairs(widths) do
    local wrapped = width < natural[i] and ("p{%.3f\\linewidth}"):format(width / PAGE_WIDTH)
    alignment[i] = wrapped or right[i] and "r" or "l"
  end
  for n, cells in ipairs(lines) do
    local escaped, height = {}, 1
    for i, cell in ipairs(cells) do
      local wraps = widths[i] < natural[i]
      escaped[i] = (wraps and "\\raggedright " or "") .. escape(cell)
      height = math.max(height, wraps and math.ceil(1.2 * #cell / widths[i]) or 1)
    end
    rows[n] = table.concat(escaped, " & ") .. (widths[#cells] < natural[#cells] and " \\tabularnewline\n" or " \\\\\n")
    if n > 1 then
      if used + height > PAGE_LINES then
        pages[#pages + 1], used = { rows = {}, plain = lists.concat({ title }, lines[1], notes) }, 0
      end
      local page = pages[#pages]
      page.rows[#page.rows + 1], page.plain, used = rows[n], lists.concat(page.plain, cells), used + height
    end
  end
  local float, out = total > COLUMN_WIDTH and "table*" or "table", {}
  for i, page in ipairs(pages) do
    local heading = pages[2] and ("%s (%d of %d)"):format(title, i, #pages) or title
    out[i] = table.concat({
      ("\\begin{%s}[tp]\n"):format(float),
      fallbacks(table.concat(page.plain)),
      caption(heading, heading),
      ("\\centering\\scriptsize\n\\begin{tabular}{%s}\n\\hline\n"):format(table.concat(alignment)),
      rows[1] .. "\\hline\n" .. table.concat(page.rows) .. "\\hline\n\\end{tabular}\n",
      notes[1] and ("\\par\\smallskip %s\n"):format(escape(table.concat(notes, " "))) or "",
      ("\\end{%s}\n"):format(float),
    })
  end
  return table.concat(out)
end

return latex
