-- For tests that need a program which a developer may not have.

local shell = require("core.shell")

-- Returns busted's `it` if the programs are all there, and otherwise something that marks each test
-- as pending. Under CI=true a missing program fails the tests instead.
return function(programs, it, pending)
  for _, program in ipairs(programs) do
    if not select(2, shell.capture("PATH=$PATH:/usr/sbin; command -v " .. program)) then
      return function(name)
        if os.getenv("CI") == "true" then
          it(name, function()
            error(program .. " is missing")
          end)
        else
          pending(("%s (%s is missing)"):format(name, program))
        end
      end
    end
  end
  return it
end
