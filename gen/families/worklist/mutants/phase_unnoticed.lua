-- Runs a parcel without learning of a new phase.
return {
  backend = "blockwise",
  edits = {
    {
      "templates/worklist/parts/settling.h",
      "wl_notice(gate, true);",
      "wl_notice((uint64_t)local->phase.name << 32 | (uint32_t)gate, true);",
    },
  },
}
