-- `scripts/demo walk CHARACTER LEVEL` puts this after the sample's manifest, and calls it for each model.
local function addGuest(manifest, path, output)
  table.insert(manifest.models, {
    path = path,
    output = output,
    material_effect = "Effects/rigid.effect",
    skin_effect = "Effects/skinned.effect",
    generate_normals = "missing",
    clips = { ["*"] = { loop = true }, ["*walk*"] = { root_motion = "travel", events = { step = 0 } } },
  })
end
