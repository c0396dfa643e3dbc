describe("wm_after_update()", function()
  for _, arch in ipairs({ "sm_80", "sm_90", "gfx90a", "gfx1030" }) do
    require("compilers.after_update")(arch, it, assert)
  end
end)
