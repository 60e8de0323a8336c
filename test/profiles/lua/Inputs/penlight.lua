-- SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
-- Runs the given tests of Penlight's, each with modules and globals of its own.
package.path = "lua/?.lua;lua/?/init.lua;tests/lua/?.lua"

-- All the tests load LuaFileSystem, a C module. Those that we run never call it.
package.loaded.lfs = {}

local next, setmetatable = next, debug.setmetatable

local function snapshot(t)
  local saved = {}
  for key, value in next, t do saved[key] = value end
  return function()
    setmetatable(t, nil)
    for key in next, t do t[key] = nil end
    for key, value in next, saved do t[key] = value end
  end
end

local restorers = {snapshot(_G), snapshot(package.loaded), snapshot(string)}
for _, path in ipairs(arg) do
  arg = {[0] = path}
  local ok, problem = pcall(dofile, path)
  for _, restore in ipairs(restorers) do restore() end
  print("\nverdict: " .. (ok and "passed" or "failed: " .. tostring(problem)), path)
end
