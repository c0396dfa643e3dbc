-- Finds every ordering in the six queues: an order other than relaxed, a wm_after_update() or a wm_after_calls().

local fs = require("core.fs")

local ORDERS = { WM_ACQUIRE = 1, WM_RELEASE = 1, WM_ACQ_REL = 1, WM_SEQ_CST = 1, WQ_ACQUIRE = 1, WQ_RELEASE = 1 }

-- The queues that use a file, by how its name starts.
local USERS = {
  batchq = "batchq", bq = "bq", sfq = "sfq", glfq = "glfq", gwfq = "gwfq", ymc = "ymc",
  turn = "sfq bq", index = "glfq gwfq",
}

-- It makes the orderings that WAVEMILL_WEAKEN numbers relaxed, so that one build serves for all.
local SWITCH = [[
#ifndef WQ_SITE
#include <stdlib.h>
#define WQ_SITE(number) (!wq_weakened_sites()[number])
static inline const char *wq_weakened_sites(void)
{
    static char weakened[1024];
    if (!weakened[0])
        for (char *list = getenv("WAVEMILL_WEAKEN"); *list;)
            weakened[strtol(list, &list, 10)] = 1;
    weakened[0] = 1;
    return weakened;
}
#endif
]]

local function files()
  local paths = {}
  for _, folder in ipairs({ "templates/queue/", "templates/queue/parts/" }) do
    for _, name in ipairs(fs.list(folder)) do
      paths[#paths + 1] = name:find("%.h$") and USERS[name:match("^%l+")] and folder .. name or nil
    end
  end
  return paths
end

-- Returns the sites, each named FUNCTION.N, and by path the text in which each can be switched off.
return function()
  local sites, switched = {}, {}
  for _, path in ipairs(files()) do
    local lines, within, count = {}, nil, 0
    local name = path:match("([^/]*)%.h$")
    for line in fs.read(path):gmatch("([^\n]*)\n") do
      local defined = line:match("^WM_[%u_]+ [^(]-([%w_]+)%(")
      within, count = defined or within, defined and 0 or count
      lines[#lines + 1] = line:gsub("[%w_]+", function(word)
        if not ORDERS[word] and not word:find("^wm_after_") then
          return nil
        end
        count = count + 1
        sites[#sites + 1] = {
          name = ("%s %s.%d"):format(name, within, count), order = word, place = path .. ":" .. #lines + 1,
          backends = name == "index_ring_help" and "gwfq" or USERS[name:match("^%l+")],
        }
        return (ORDERS[word] and "(WQ_SITE(%d) ? %s : WM_RELAXED)" or "if (WQ_SITE(%d)) %s"):format(#sites, word)
      end)
    end
    switched[path] = SWITCH .. table.concat(lines, "\n") .. "\n"
  end
  return sites, switched
end
