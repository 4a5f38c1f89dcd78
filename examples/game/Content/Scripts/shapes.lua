-- Helpers for meshes that are computed.

local shapes = {}

local function plus(a, b, scale)
  return { a[1] + b[1] * scale, a[2] + b[2] * scale, a[3] + b[3] * scale }
end

local function cross(a, b)
  return { a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1] }
end

local function unit(a)
  return plus({ 0, 0, 0 }, a, 1 / math.sqrt(a[1] ^ 2 + a[2] ^ 2 + a[3] ^ 2))
end

-- The colour at t, from 0 to 1, on a line through the given ones.
function shapes.gradient(colors, t)
  local at = math.min(t * (#colors - 1), #colors - 1.0001)
  local from, to = colors[math.floor(at) + 1], colors[math.floor(at) + 2]
  return plus(from, plus(to, from, -1), at % 1)
end

-- A smooth sheet through point(u, v), with u and v from 0 to 1. Seen from its front, u runs to
-- the right and v upwards.
function shapes.surface(columns, rows, point, color)
  local vertices, indices, step = {}, {}, 1e-4
  for row = 0, rows do
    for column = 0, columns do
      local u, v = column / columns, row / rows
      local inside = math.min(math.max(v, 2 * step), 1 - 2 * step) -- A tip has no normal.
      local right = plus(point(u + step, inside), point(u - step, inside), -1)
      local up = plus(point(u, inside + step), point(u, inside - step), -1)
      vertices[#vertices + 1] =
        { position = point(u, v), normal = unit(cross(right, up)), color = color(u, v) }
      if row < rows and column < columns then
        local here, above = #vertices - 1, #vertices + columns
        indices[#indices + 1] = { here, here + 1, above + 1 }
        indices[#indices + 1] = { here, above + 1, above }
      end
    end
  end
  return { vertices = vertices, indices = indices }
end

-- A tube around the curve path(t). It must never run along `across`.
function shapes.tube(steps, path, radius, across, colors)
  local function point(u, t)
    local forward = unit(plus(path(t + 1e-3), path(t - 1e-3), -1))
    local side = unit(cross(forward, across))
    local angle = 2 * math.pi * u
    local ring = plus(path(t), side, radius(t) * math.cos(angle))
    return plus(ring, cross(forward, side), radius(t) * math.sin(angle))
  end
  return shapes.surface(20, steps, point, function(_, t) return shapes.gradient(colors, t) end)
end

-- Flat faces, from a list of { corner, corner, corner, color = ... }.
function shapes.facets(triangles)
  local vertices, indices = {}, {}
  for _, corners in ipairs(triangles) do
    local normal = unit(cross(plus(corners[2], corners[1], -1), plus(corners[3], corners[1], -1)))
    for _, corner in ipairs(corners) do
      indices[#indices + 1] = #vertices
      vertices[#vertices + 1] = { position = corner, normal = normal, color = corners.color }
    end
  end
  return { vertices = vertices, indices = indices }
end

return shapes
