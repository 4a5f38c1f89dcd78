NewAssetTypeInfo("levels", {
  GetBuilderRelativePath = function() return "level-builder" end,
  ConvertSourceRelativePathToBuiltRelativePath = function(path) return (path:gsub("%.level$", ".grid")) end,
})
