local Sandbox = require("support.sandbox")
local sheets = require("support.sheets")

local with_latex = require("support.needs")({ "pdflatex", "pdftotext" }, it, pending)

describe("make plots PAPER=1", function()
  local box = Sandbox.new()
  local DEVICE, BACKEND = "a_b 5% & #1 \\input{x} $y^2~ ]--\"é ą 中 Ω 😀", "my_q%&#\\ñ"
  local folder, stems = nil, {}

  setup(function()
    local axes = { backend = { "glfq", BACKEND }, threads = { 512, 1024 }, ordering = { "acq_rel", "relaxed" } }
    axes.block_size, axes.chunk_ops = { 128, 256 }, { 8, 64 }
    box:write("results/queue.csv", sheets.queue(sheets.grid(axes, function(row)
      row.gpu_name, row.succ_mops, row.placements = DEVICE, row.threads * #row.backend + row.chunk_ops, 8
      row.fifo_order = row.backend == BACKEND and "relaxed" or "strict"
    end)))
    box:must("plots PAPER=1 CHARTS=6")
    folder = box:shell('cd "$box" && echo plots/a_b*')
    for _, file in ipairs(box:list(folder)) do
      stems[#stems + 1] = file:match("^(.*)%.tex$")
    end
  end)

  it("keeps the figures of a run with another ONLY, even where their names are the same", function()
    local other = Sandbox.new()
    other:write("results/queue.csv", box:read("results/queue.csv"))
    local function figures(only)
      other:must("plots PAPER=1 CHARTS=1 ONLY=" .. only)
      return other:shell('cd "$box"/plots/a_b* && grep -h "^# ONLY" *.gp | sort && ls *.pdf | wc -l')
    end
    figures("ordering=relaxed")
    for _ = 1, 2 do
      assert.equal("# ONLY=ordering=acq_rel\n# ONLY=ordering=relaxed\n2", figures("ordering=acq_rel"))
    end
  end)

  it("moves each chart's title and conditions to a caption", function()
    assert.equal(6, #stems)
    for _, stem in ipairs(stems) do
      local picture, caption = box:read(folder .. "/" .. stem .. ".svg"), box:read(folder .. "/" .. stem .. ".tex")
      assert.not_matches("Queue ", picture)
      assert.not_matches("capacity 65536", picture)
      assert.matches("\\caption.*{Queue .*; capacity 65536;.*}\n\\label{fig:", caption)
    end
  end)

  with_latex("gives figures and tables that compile, fit a column, and keep every name as text", function()
    local parts = { "\\documentclass[twocolumn]{article}\\usepackage{graphicx}\\textwidth=506pt\\columnsep=24pt" }
    parts[2] = "\\begin{document}\\sloppy\\listoffigures\\listoftables"
    for _, stem in ipairs(stems) do
      local path = folder .. "/" .. stem
      parts[#parts + 1] = ("\\begin{figure}\\includegraphics{%s}\\input{%s}\\end{figure}"):format(path, path)
    end
    parts[#parts + 1] = box:must("best FORMAT=latex")
    parts[#parts + 1] = box:must(("compare FORMAT=latex BASE=%s/results"):format(box.path))
    box:write("paper.tex", table.concat(parts, "\n") .. "\n\\end{document}\n")
    local compile = "pdflatex -no-shell-escape -halt-on-error -interaction=nonstopmode paper.tex"
    local result = box:run(("cd %s && export TEXMFVAR=$PWD/fonts && %s && %s"):format(box.path, compile, compile))
    assert(result.ok, result.out)
    assert.not_matches("Overfull", result.out)
    assert.not_matches("too large", result.out)
    local printed = box:shell('pdftotext -raw "$box/paper.pdf" -'):gsub("%s+", " ")
    for _, phrase in ipairs({ "5% & #1 \\input{x}", "(U+4E2D)", "G-LFQ", BACKEND .. " (relaxed order)" }) do
      assert.matches(phrase, printed, 1, true)
    end
  end)

  with_latex("keeps all text inside the picture, at 7 points", function()
    for _, stem in ipairs(stems) do
      local page = box:shell(('pdftotext -bbox "$box/%s/%s.pdf" -'):format(folder, stem))
      local width, height = page:match('<page width="(.-)" height="(.-)"')
      assert.equal(240, tonumber(width))
      local words = 0
      for left, top, right, bottom in page:gmatch('xMin="(.-)" yMin="(.-)" xMax="(.-)" yMax="(.-)"') do
        assert.is_true(tonumber(left) >= 0 and tonumber(top) >= 0, stem)
        assert.is_true(tonumber(right) <= 240 and tonumber(bottom) <= tonumber(height), stem)
        -- A line of DejaVu Sans is 1.164 times its size high; upright text has that width.
        assert.is_true(math.abs(bottom - top - 8.15) < 0.1 or math.abs(right - left - 8.15) < 0.1, stem)
        words = words + 1
      end
      assert.is_true(words > 4, stem)
    end
  end)

  it("gives every backend a marker of its own", function()
    local many = Sandbox.new()
    local backends = { "batchq", "sfq", "bq", "glfq", "gwfq", "ymc", "a", "b", "c", "d", "e", "f" }
    many:write("results/queue.csv", sheets.queue(sheets.grid({ backend = backends, threads = { 1, 2 } }, function(row)
      row.succ_mops = 1
    end)))
    many:must("plots PAPER=1 CHARTS=1")
    local seen = {}
    for marker in many:read("plots/card-a/queue-threads-balanced.gp"):match("array markers.-= (.-)\n"):gmatch("%d+") do
      assert.is_nil(seen[marker])
      seen[marker], seen[#seen + 1] = true, marker
    end
    assert.equal(#backends, #seen)
  end)

  it("replaces and removes its own captions only", function()
    local mine = ("%s/%s.tex"):format(folder, stems[1])
    box:write(mine, "my own words")
    assert.matches("%.tex was not written by wavemill", box:make("plots PAPER=1 CHARTS=6").err)
    box:must("plots CHARTS=2")
    assert.equal(mine, box:shell('cd "$box" && echo plots/*/*.tex'))
    assert.equal("my own words", box:read(mine))
  end)
end)
