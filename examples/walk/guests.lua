-- `scripts/demo walk CHARACTER LEVEL` puts this after the sample's manifest, and calls it for each model.
-- The guest takes the place of the sample's own model with that output.
local function addGuest(manifest, path, output)
  local guest = {
    path = path,
    output = output,
    material_effect = "Effects/rigid.effect",
    skin_effect = "Effects/skinned.effect",
    attributes = { "position", "normal", "uv", "joints", "weights" },
    generate_normals = "missing",
    clips = { ["*"] = { loop = true }, ["*walk*"] = { root_motion = "travel", events = { step = 0 } } },
  }
  for place, model in ipairs(manifest.models) do
    if model.output == output then manifest.models[place] = guest end
  end
end
