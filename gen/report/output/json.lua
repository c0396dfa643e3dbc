-- JSON text, with each object's members in the order given.

---A list of { key, value }. One with no value is left out. A value is a string, number, boolean or object.
---@alias JsonObject table[]

local json = {}

---@param plain string
---@return string
local function quoted(plain)
  return '"' .. plain:gsub('[%c"\\]', function(byte)
    return byte:find("%c") and ("\\u%04x"):format(byte:byte()) or "\\" .. byte
  end) .. '"'
end

---@param value string|number|boolean|JsonObject
---@param indent? string that of its own line; without it, it takes one line and no spaces
---@return string
function json.encode(value, indent)
  if type(value) == "string" then
    return quoted(value)
  elseif type(value) ~= "table" then
    return math.type(value) == "float" and ("%.12g"):format(value) or tostring(value)
  end
  local members, inner = {}, indent and indent .. "  "
  for _, member in ipairs(value) do
    if member[2] ~= nil then
      members[#members + 1] = quoted(member[1]) .. (indent and ": " or ":") .. json.encode(member[2], inner)
    end
  end
  if not indent then
    return "{" .. table.concat(members, ",") .. "}"
  end
  return ("{\n%s%s\n%s}"):format(inner, table.concat(members, ",\n" .. inner), indent)
end

return json
