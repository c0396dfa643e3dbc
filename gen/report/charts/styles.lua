-- Each backend's colour and marker, which depend on its name alone, unless two in a chart would share a colour.

local hash = require("core.hash")
local lists = require("core.lists")

---Okabe and Ito's colours, then Tol's muted ones: both sets stay apart under colour blindness.
local COLOURS = { 0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9 }
local GUEST_COLOURS = { 0x332288, 0x882255, 0x999933, 0x117733, 0xAA4499, 0x44AA99 }
---gnuplot's point types: filled for the family's own backends, open for a user's.
local MARKERS = { 7, 5, 9, 13, 11, 15 }
local GUEST_MARKERS = { 6, 4, 8, 12, 10, 14 }

---@class Style
---@field colour integer
---@field marker integer

---@param view View
---@param backend string
---@param taken table<integer, boolean> the colours in use
---@return Style
local function style_of(view, backend, taken)
  local place = lists.index(view.colours, backend)
  if view.references[backend] then
    return { colour = 0x555555, marker = 1 }
  elseif place and COLOURS[place] then
    return { colour = COLOURS[place], marker = MARKERS[place] }
  end
  local bits = tonumber(hash(backend):sub(1, 8), 16)
  local colour = GUEST_COLOURS[bits % #GUEST_COLOURS + 1]
  for _, other in ipairs(GUEST_COLOURS) do
    colour = taken[colour] and not taken[other] and other or colour
  end
  return { colour = colour, marker = GUEST_MARKERS[(bits >> 8) % #GUEST_MARKERS + 1] }
end

---@param view View
---@param backends string[] those of one chart
---@return table<string, Style>
return function(view, backends)
  local styles, taken = {}, {}
  for _, backend in ipairs(backends) do
    styles[backend] = styles[backend] or style_of(view, backend, taken)
    taken[styles[backend].colour] = true
  end
  return styles
end
