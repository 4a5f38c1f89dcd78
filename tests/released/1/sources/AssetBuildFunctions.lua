NewAssetTypeInfo("notes", {
  ConvertSourceRelativePathToBuiltRelativePath = function(path) return path .. ".loud" end,
  Build = function(context) return context:read():upper() .. context.arguments[1]:rep(99) end,
})
