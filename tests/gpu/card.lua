-- Prints the platform, architecture and name of the card that wavemill would measure on.

package.path = "gen/?.lua;" .. package.path

local found, target = pcall(require("run.targets").to_run)
if not found or target.platform == "cpu" then
  local cause = found and "no NVIDIA or AMD card was found" or target.message or tostring(target)
  io.stderr:write("wavemill: `make test-gpu` needs a GPU: ", cause:gsub("; PLATFORM=cpu .*", ""), "\n")
  os.exit(1)
end
print(("%s %s %s"):format(target.platform, target.arch, target.device.model))
