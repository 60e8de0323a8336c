-- SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
-- Runs files of Lua 5.1's test suite. Some of what they assert is not true of
-- 5.4, so a false assertion is only noted: the two builds must note the same.
local held, notes, where, concat = 0, {}, debug.getinfo, table.concat

function assert(ok, ...)
  if ok then held = held + 1 else notes[#notes + 1] = where(2, "l").currentline end
  return ok, ...
end

loadstring, unpack, math.mod, string.gfind = load, table.unpack, math.fmod, string.gmatch
function table.getn(t) return #t end
function gcinfo() return collectgarbage "count" // 1 end
function print() end

for _, path in ipairs(arg) do
  held, notes = 0, {}
  local ended, problem = pcall(dofile, path)
  io.write(path, ": ", held, " held; not at lines {", concat(notes, " "), "}; ",
           ended and "ended" or tostring(problem), "\n")
end
