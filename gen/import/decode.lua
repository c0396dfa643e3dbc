-- Text files as editors and spreadsheets save them, turned into UTF-8 with line feeds. Perl's Encode
-- library detects the encoding and converts it.

local fail = require("core.fail")
local shell = require("core.shell")

---Encode::Guess knows UTF-8, UTF-16 and UTF-32, with or without a byte order mark; all else is read as
---Windows-1252. It is shown the file as one line, since it is slow over many. `cat` leaves byte order
---marks in the middle, so all are removed.
local SCRIPT = [[
binmode STDIN; binmode STDOUT; local $/; my $bytes = <STDIN> // "";
my $guess = guess_encoding($bytes =~ tr/\r\n/  /r);
my $text = Encode::decode(ref $guess ? $guess : "cp1252", $bytes);
print Encode::encode_utf8($text =~ s/\x{FEFF}//gr =~ s/\r\n?/\n/gr);
exit 3 if ref $guess && $guess->name =~ /^UTF-(16|32)/ && length($bytes) % 2;
]]
local CUT_SHORT = 3

---@param path string
---@param shown string its name in messages
---@return string text
return function(path, shown)
  local pipe = assert(io.popen(("exec 2>&1; LC_ALL=C perl -MEncode::Guess -e %s <%s"):format(
    shell.quote(SCRIPT), shell.quote(path))))
  local text = pipe:read("a")
  local succeeded, _, status = pipe:close()
  if status == CUT_SHORT then
    local line = select(2, text:gsub("\n", "")) + 1
    fail.at(shown, line, "the file is cut short in the middle of a character, or is not text")
  elseif not succeeded then
    fail.with("cannot decode %s, which needs Perl (see `make doctor`): %s", shown, text:match("[^\n]*"))
  end
  return text
end
