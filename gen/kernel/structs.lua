-- Arguments that are structs or vectors, passed by value with C's layout.

local axes = require("matrix.axes")
local streaming = require("matrix.streaming")

---@class Struct
---@field members (Argument|Struct)[]
---@field offsets integer[]
---@field bytes integer
---@field alignment integer

local POINTER_BYTES, WIDEST_VECTOR, MAX_BYTES = 8, 16, 4096

local structs = {}

---@param member Argument|Struct
---@return integer bytes
---@return integer alignment
local function extent_of(member)
  if member.members then
    return member.bytes, member.alignment
  end
  local bytes = member.role == "scalar" and streaming.size_of(member.type) or POINTER_BYTES
  return bytes, bytes
end

---@param members (Argument|Struct)[]
---@param alignment any at least this
---@return Struct
function structs.new(members, alignment)
  if math.type(alignment) ~= "integer" or alignment < 1 or alignment & alignment - 1 ~= 0 then
    error(("align must be a power of two, not %s"):format(axes.show(alignment)), 0)
  elseif not members[1] then
    error("a struct needs members, as in struct { i32(n), input(\"f32\", n) }", 0)
  end
  local offsets, bytes = {}, 0
  for i, member in ipairs(members) do
    if member.role == "constant" then
      error("a constant() cannot be a member of a struct", 0)
    end
    local size, own = extent_of(member)
    offsets[i], alignment = (bytes + own - 1) // own * own, math.max(alignment, own)
    bytes = offsets[i] + size
  end
  bytes = (bytes + alignment - 1) // alignment * alignment
  if bytes > MAX_BYTES then
    error(("a struct of %d bytes is past the limit of %d"):format(bytes, MAX_BYTES), 0)
  end
  return { members = members, offsets = offsets, bytes = bytes, alignment = alignment }
end

---As float4 and its like, which are aligned to their size unless they have three items.
---@param members (Argument|Struct)[]
---@return Struct
function structs.vector(members)
  for i, member in ipairs(members) do
    if member.role ~= "scalar" or member.type ~= members[1].type or i > 4 then
      error("a vector has up to four values of one type, as in vector { f32(1), f32(2) }", 0)
    end
  end
  local bytes = members[1] and #members % 2 == 0 and #members * streaming.size_of(members[1].type) or 1
  return structs.new(members, math.min(bytes, WIDEST_VECTOR))
end

---@param args (Argument|Struct)[]
---@return Operand[] operands each buffer and value, with where it goes
function structs.flatten(args)
  local operands = {}
  ---@param argument Argument|Struct
  ---@param where table
  local function add(argument, where)
    if not argument.members then
      operands[#operands + 1] = setmetatable(where, { __index = argument })
    end
    for i, member in ipairs(argument.members or {}) do
      add(member, {
        place = where.place,
        member = where.member and where.member .. "." .. i or tostring(i),
        offset = (where.offset or 0) + argument.offsets[i],
        room = where.room or argument.bytes,
      })
    end
  end
  for place, argument in ipairs(args) do
    add(argument, { place = place })
  end
  return operands
end

return structs
