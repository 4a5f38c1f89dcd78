-- Packs a scene for unpackScene in scene.cpp.
NewAssetTypeInfo("scenes", {
  Build = function(context)
    local props = dofile(context.source)
    local bytes = { string.pack("<I2", #props) }
    for number, prop in ipairs(props) do
      assert(#(prop.meshes or {}) > 0, "prop " .. number .. " needs meshes")
      local x, y, z = table.unpack(prop.position or { 0, 0, 0 })
      bytes[#bytes + 1] = string.pack("<ffffBBs2B", x, y, z, prop.spin or 0,
        prop.moves_with_object and 1 or 0, prop.hides_with_plane and 1 or 0,
        prop.effect and context:register(prop.effect, "effects") or "", #prop.meshes)
      for _, mesh in ipairs(prop.meshes) do
        bytes[#bytes + 1] = string.pack("<s2", context:register(mesh, "meshes"))
      end
    end
    return table.concat(bytes)
  end,
})
