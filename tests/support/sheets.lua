-- Results files with chosen figures, written independently of the product's code.

local sheets = {}

local PUBLISHED = "gpu_name,queue,mode,producer_percent,threads,run_ms,warmup_ms,chunk_ops,block_size,elapsed_ms,"
  .. "enq_success,enq_fail,deq_success,deq_empty,succ_mops,enq_mops,deq_mops,empty_mops,fail_mops"
local OURS = PUBLISHED .. ",backend,capacity,ordering,api,prefill,verdict,platform,status,reason,spread_pct,samples,"
  .. "started_at,stale,disturbed,key,template_key,compiler,flags,driver,placements,fifo_order,"
  .. "work_ns,active_lanes,layout,caution,slots,commit"
local LABELS = { sfq = "SFQ", batchq = "BatchQ", bq = "BQ", glfq = "GLFQ", gwfq = "gWFQ" }

local DEFAULTS = {
  gpu_name = "Card A", backend = "sfq", mode = "balanced", producer_percent = -1, threads = 512, run_ms = 500,
  warmup_ms = 100, chunk_ops = 64, block_size = 256, elapsed_ms = "500.25", enq_fail = 0,
  deq_success = 0, deq_empty = 0, enq_mops = "2.5", deq_mops = "2.5", empty_mops = 0, fail_mops = 0,
  capacity = 65536, ordering = "acq_rel", api = "try", prefill = 0, verdict = "linearizable", platform = "nvidia",
  status = "ok", spread_pct = "0.5", samples = 10, started_at = "1700000000.5", stale = 0, key = "00000000000000aa",
  compiler = "nvcc 13.0", driver = 13000, commit = "abc1234",
}

local function encode(header, rows)
  local lines = { header }
  for n, row in ipairs(rows) do
    local cells, backend = {}, row.backend or DEFAULTS.backend
    local count = (tonumber(row.succ_mops) or 0) * (row.elapsed_ms or DEFAULTS.elapsed_ms) * 1000
    row = setmetatable({ enq_success = row.enq_success or ("%.0f"):format(count) }, { __index = row })
    for column in header:gmatch("[^,]+") do
      local cell = tostring(row[column] or column == "queue" and (LABELS[backend] or backend) or DEFAULTS[column] or "")
      cells[#cells + 1] = cell:find('[",\n]') and '"' .. cell:gsub('"', '""') .. '"' or cell
    end
    lines[n + 1] = table.concat(cells, ",")
  end
  return table.concat(lines, "\n") .. "\n"
end

-- A queue.csv. Each row gives only what differs from the defaults above.
function sheets.queue(rows)
  return encode(OURS, rows)
end

-- A CSV with no quoted cell, less one column.
function sheets.without(column, csv)
  local before = csv:match("^(.-)%f[%w_]" .. column .. ","):gsub("[^,]+", "[^,]*"):gsub("%[%^,%]", "[^,\n]")
  return (csv:gsub("[^\n]+", function(line)
    return (line:gsub("^(" .. before .. ")[^,]*,", "%1"))
  end))
end

-- A queue.csv in the 19 columns of the published harness.
function sheets.published(rows)
  return encode(PUBLISHED, rows)
end

-- One row for each combination of the lists in `axes`, finished by `complete(row)`.
function sheets.grid(axes, complete)
  local names, rows = {}, { {} }
  for name in pairs(axes) do
    names[#names + 1] = name
  end
  table.sort(names)
  for _, name in ipairs(names) do
    local grown = {}
    for _, row in ipairs(rows) do
      for _, value in ipairs(axes[name]) do
        grown[#grown + 1] = { [name] = value }
        for column, cell in pairs(row) do
          grown[#grown][column] = cell
        end
      end
    end
    rows = grown
  end
  for _, row in ipairs(rows) do
    complete(row)
  end
  return rows
end

return sheets
