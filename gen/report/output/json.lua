-- JSON text, with each object's members in the order given.

---A list of { key, value }. One with no value is left out. A value is a string, number, boolean, object or
---json.list.
---@alias JsonObject table[]

local json = {}

local LIST = {}

---@param ... any
---@return any[] list that is written as an array
function json.list(...)
  return setmetatable({ ... }, LIST)
end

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
  local is_list = getmetatable(value) == LIST
  for _, member in ipairs(value) do
    if is_list then
      members[#members + 1] = json.encode(member, inner)
    elseif member[2] ~= nil then
      members[#members + 1] = quoted(member[1]) .. (indent and ": " or ":") .. json.encode(member[2], inner)
    end
  end
  local brackets = is_list and "[%s]" or "{%s}"
  if not indent then
    return brackets:format(table.concat(members, ","))
  end
  return brackets:format(("\n%s%s\n%s"):format(inner, table.concat(members, ",\n" .. inner), indent))
end

return json
