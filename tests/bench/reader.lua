-- Gives a function that unpacks the next values of a workload's bytes.
return function(bytes)
  local at = 1
  return function(format)
    local values = { string.unpack(format, bytes, at) }
    at = table.remove(values)
    return table.unpack(values)
  end
end
