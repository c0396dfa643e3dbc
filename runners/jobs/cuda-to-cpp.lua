-- cuda-to-cpp.lua ROOT FROM TO: the step of compile-for-cpu.sh between preprocessing and compiling.

package.path = arg[1] .. "/gen/?.lua"

local code = assert(io.open(arg[2], "rb")):read("a")
local file = assert(io.open(arg[3], "wb"))
assert(file:write(require("codegen.cuda_to_cpp")(code)))
assert(file:close())
