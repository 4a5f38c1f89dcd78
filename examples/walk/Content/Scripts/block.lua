-- Returns a mesh: a box of this size that stands on the origin, with bevelled edges.
return function(width, height, depth, material)
  local half, bevel = { width / 2, height / 2, depth / 2 }, 0.04
  local vertices, indices = {}, {}
  for axis = 1, 3 do
    for _, side in ipairs({ 1, -1 }) do
      -- A face is a grid of four by four points, whose outer ones bend round to meet the next face.
      local first, across, up = #vertices, axis % 3 + 1, (axis + 1) % 3 + 1
      for point = 0, 15 do
        local steps, position, normal = { [across] = point % 4, [up] = point // 4 }, {}, {}
        for at = 1, 3 do
          local sign = at == axis and side or steps[at] < 2 and -1 or 1
          normal[at] = (at == axis or steps[at] % 3 == 0) and sign or 0
          position[at] = sign * (half[at] - bevel)
        end
        local length = math.sqrt(normal[1] ^ 2 + normal[2] ^ 2 + normal[3] ^ 2)
        for at = 1, 3 do
          normal[at] = normal[at] / length
          position[at] = position[at] + bevel * normal[at] + (at == 2 and half[2] or 0)
        end
        vertices[#vertices + 1] = { position = position, normal = normal, uv = { position[across], position[up] } }
        if point % 4 < 3 and point < 12 then
          local corners = side > 0 and { 0, 1, 5, 0, 5, 4 } or { 0, 5, 1, 0, 4, 5 }
          for _, corner in ipairs(corners) do indices[#indices + 1] = first + point + corner end
        end
      end
    end
  end
  return { vertices = vertices, submeshes = { { material = material, indices = indices } } }
end
