describe("gfx1100", function()
  it("compiles and links every backend, without a warning", function()
    require("compilers.targets").build_every_backend("gfx1100")
  end)

  require("rocm.programs")("gfx1100", it)
end)
