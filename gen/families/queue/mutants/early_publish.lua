-- Passes a slot on before writing its value.
return {
  backend = "sfq",
  edits = {
    {
      "templates/queue/parts/turn_slots_compact.h",
      [[
    wm_store64(&WQ_VALUE(slots, slot), *value, WM_RELAXED);
]],
      "",
    },
    {
      "templates/queue/parts/turn_slots_compact.h",
      "turn, WM_RELEASE);",
      [[
turn, WM_RELEASE);
    wm_store64(&WQ_VALUE(slots, slot), *value, WM_RELAXED);]],
    },
  },
}
