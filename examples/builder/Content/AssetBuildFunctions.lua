NewAssetTypeInfo("levels", {
  GetBuilderRelativePath = function() return "level-builder" end,
  Cacheable = true, -- It names all that it reads.
  ConvertSourceRelativePathToBuiltRelativePath = function(path) return (path:gsub("%.level$", ".grid")) end,
})
