return {
  settings = { roots = { "../../walk/Content/Models" } }, -- The second sample's character.
  models = {
    {
      path = "pip.gltf",
      material_effect = "rigid.effect",
      skin_effect = "skinned.effect",
      clips = { Walk = { loop = true, root_motion = "travel" } },
    },
  },
}
