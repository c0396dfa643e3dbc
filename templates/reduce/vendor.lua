return {
  ---@param point Point
  ---@param target Target
  ---@return string?
  skip = function(point, target)
    if target.platform == "cpu" then
      return "there is no vendor library on cpu"
    elseif point.mask ~= "full" then
      return "the vendor's wave reduction takes no lane mask"
    end
  end,
}
