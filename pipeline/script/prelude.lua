-- Runs in every sandbox before the user's script. It takes away what could reach outside, and
-- replaces each function whose result would differ from one process to the next.

local host = ...

local error, rawget, select, setmetatable, type = error, rawget, select, setmetatable, type
local rawLoad, rawNext, rawSort, rawFormat, rawToString, rawSeed =
  load, next, table.sort, string.format, tostring, math.randomseed
local find, gmatch, gsub, move, pack, unpack =
  string.find, string.gmatch, string.gsub, table.move, table.pack, table.unpack
local serial, metafield = host.serial, host.metafield

local function checkTable(value, name)
  if type(value) ~= "table" then
    error("bad argument #1 to '" .. name .. "' (table expected, got " .. type(value) .. ")", 3)
  end
end

-- Keys come in this order: numbers, strings, booleans, and then objects, oldest first.

local ranks = { number = 1, string = 2, boolean = 3 }

local function ageOf(key)
  if type(key) == "boolean" then return key and 1 or 0 end
  return serial(key) or error("a table with a built-in function as a key has no fixed order", 0)
end

local function before(a, b)
  local rankA, rankB = ranks[type(a)] or 4, ranks[type(b)] or 4
  if rankA ~= rankB then return rankA < rankB end
  if rankA <= 2 then return a < b end
  return ageOf(a) < ageOf(b)
end

local function sortedKeys(t)
  local keys, count, ordered = {}, 0, true
  for key in rawNext, t do
    count = count + 1
    keys[count] = key
    ordered = ordered and key == count
  end
  if not ordered then rawSort(keys, before) end
  return keys
end

function pairs(t)
  local custom = metafield(t, "__pairs")
  if custom then return custom(t) end
  checkTable(t, "for iterator")
  local keys, at = sortedKeys(t), 0
  return function()
    repeat
      at = at + 1
      local key = keys[at]
      local value = rawget(t, key)
      if value ~= nil then return key, value end
    until key == nil
    return nil
  end, t, nil
end

-- next() has no state of its own, so a walk's sorted keys are kept here until the next walk starts.
local walks = setmetatable({}, { __mode = "k" })

function next(t, previous)
  checkTable(t, "next")
  if previous == nil then
    walks[t] = nil
    local first
    for key in rawNext, t do
      if first == nil or before(key, first) then first = key end
    end
    if first == nil then return nil end
    return first, rawget(t, first)
  end
  local keys = walks[t] or sortedKeys(t)
  walks[t] = keys
  local low, high = 1, #keys + 1
  while low < high do
    local middle = (low + high) // 2
    if before(previous, keys[middle]) then high = middle else low = middle + 1 end
  end
  for at = low, #keys do
    local value = rawget(t, keys[at])
    if value ~= nil then return keys[at], value end
  end
  return nil
end

-- Lua's own sort picks pivots by the clock, which shuffles equal items. This merge sort is stable.
function table.sort(list, less)
  checkTable(list, "sort")
  less = less or function(a, b) return a < b end
  local count, width = #list, 1
  local from, to = move(list, 1, count, 1, {}), {}
  while width < count do
    for start = 1, count, 2 * width do
      local middle, stop = start + width, start + 2 * width
      if middle > count then middle = count + 1 end
      if stop > count then stop = count + 1 end
      local left, right = start, middle
      for at = start, stop - 1 do
        if right < stop and (left == middle or less(from[right], from[left])) then
          to[at], right = from[right], right + 1
        else
          to[at], left = from[left], left + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  move(from, 1, count, 1, list)
end

-- An object prints with its serial number in place of its address.

local function isObject(value) return value ~= nil and not ranks[type(value)] end

local function toString(...)
  local value = ...
  if not isObject(value) or metafield(value, "__tostring") then return rawToString(...) end
  return rawFormat("%s: 0x%08x", type(value), serial(value) or 0)
end

local function withObjectsAsText(...)
  local values = pack(...)
  for at = 1, values.n do
    if isObject(values[at]) then values[at] = toString(values[at]) end
  end
  return unpack(values, 1, values.n)
end

tostring = toString

function string.format(format, ...)
  if type(format) == "string" and find(format, "p", 1, true) then
    for conversion in gmatch(format, "%%[-%d]*(.)") do
      if conversion == "p" then error("%p gives an address, which differs from run to run", 2) end
    end
  end
  return rawFormat(format, withObjectsAsText(...))
end

rawSeed(0)

function math.randomseed(...)
  if select("#", ...) == 0 then return rawSeed(0) end
  return rawSeed(...)
end

local rawCollect = collectgarbage
function collectgarbage(option)
  if option == nil or option == "collect" then rawCollect() end
  return 0
end

function print(...)
  local line = ""
  for at = 1, select("#", ...) do
    line = line .. (at > 1 and " " or "") .. toString((select(at, ...)))
  end
  host.print(line)
end

-- Code comes only as text, and files only from the host.

string.dump = nil
warn = nil

function load(chunk, name, _, ...)
  if type(name) == "string" then name = gsub(name, "^@", "=") end
  return rawLoad(chunk, name, "t", ...)
end

function loadfile(path) return host.load(path, path) end

function dofile(path)
  local chunk, problem = host.load(path, path)
  if not chunk then error(problem, 2) end
  return chunk()
end

local loaded, loading = { math = math, string = string, table = table, utf8 = utf8 }, {}
loaded.coroutine = coroutine

function require(name)
  if type(name) ~= "string" then error("require takes the name of a file", 2) end
  if loaded[name] ~= nil then return loaded[name] end
  if loading[name] then error("'" .. name .. "' requires itself", 2) end
  local path = gsub(name, "%.[Ll][Uu][Aa]$", "")
  if not find(path, "[/\\]") then path = gsub(path, "%.", "/") end
  local chunk, problem = host.load(name, path .. ".lua")
  if not chunk then error(problem, 2) end
  loading[name] = true
  local _ <close> = setmetatable({}, { __close = function() loading[name] = nil end })
  local module = chunk(name)
  if module == nil then module = true end
  loaded[name] = module
  return module
end
