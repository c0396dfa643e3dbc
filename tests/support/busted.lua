-- Starts busted under the interpreter that wavemill uses, with gen/ and tests/ on the module path.

package.path = "./gen/?.lua;./tests/?.lua;" .. package.path
require("matrix.families").maker = require("kernel.maker")
require("busted.runner")({ standalone = false })
