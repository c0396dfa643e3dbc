return {
  ---@param point Point
  ---@param target Target
  ---@return string?
  skip = function(point, target)
    if target.platform == "cpu" then
      return "there is no vendor library on cpu"
    elseif point.type == "bf16" then
      return "the adapter has no bf16"
    elseif target.platform == "amd" and point.kind == "even" and point.type:find("128") then
      return "rocPRIM's even bins need a 128-bit division, which not every hipcc has"
    end
  end,
}
