describe("gfx942", function()
  it("compiles and links every backend, without a warning", function()
    require("compilers.targets").build_every_backend("gfx942")
  end)

  require("rocm.programs")("gfx942", it)
end)
