describe("gfx1201", function()
  it("compiles and links every backend, without a warning", function()
    require("compilers.targets").build_every_backend("gfx1201")
  end)

  require("rocm.programs")("gfx1201", it)
end)
