---@class kiln.Vertex
---@field position number[] x, y and z.
---@field color? number[] Red, green, blue and perhaps alpha, from 0 to 1.
---@field normal? number[]
---@field uv? number[]
---@field tangent? number[] x, y, z and the sign of the bitangent.
---@field joints? integer[] Up to four.
---@field weights? number[] One for each joint.

---@class kiln.Submesh
---@field name? string
---@field material? string The path of its source.
---@field index_count? integer How many of the mesh's indices it takes, after the submesh before it.
---@field indices? integer[] In place of that, its own.

---@class kiln.Joint
---@field name string
---@field parent? string|integer An earlier joint's name, or its number from 0.
---@field inverse_bind? number[] Sixteen numbers, by columns.
---@field rest? number[] Likewise; by default the pose that it is bound in.

---@class kiln.Mesh
---@field vertices kiln.Vertex[]
---@field indices? integer[] Three for each triangle, from 0, and counter-clockwise.
---@field submeshes? kiln.Submesh[]
---@field skeleton? kiln.Joint[]
---@field keep_triangle_order? boolean For a transparent mesh that is sorted by hand.

---@class kiln.Effect
---@field vertex_shader string
---@field fragment_shader? string
---@field render_state? kiln.RenderState
---@field defines? table Macros for both shaders.
---@field variants? table<string, table> More effects, each with more macros.

---@class kiln.MaterialTexture: kiln.textures.Own
---@field path string
---@field wrap? "repeat"|"clamp"|"mirror"
---@field filter? "linear"|"nearest"

---@class kiln.Material
---@field effect string Its source, or a variant: "lit@fog.effect".
---@field textures? table<string, string|kiln.MaterialTexture|false> By sampler; false leaves one to the game.
---@field parameters? table By the names in the effect's blocks.

---@class kiln.Grid
---@field width? integer Of one cell, in pixels.
---@field height? integer
---@field columns? integer
---@field rows? integer
---@field margin? integer Around the whole sheet.
---@field spacing? integer Between two cells.
---@field row_names? string[] Makes each row a sequence of its own.

---@class kiln.AtlasImage
---@field path string A file or a glob.
---@field name? string
---@field pivot? number[] From { 0, 0 } at the top left to { 1, 1 }.
---@field pivot_pixels? number[]
---@field border? integer|{ left: integer?, top: integer?, right: integer?, bottom: integer? } For nine-slicing.
---@field trim? boolean
---@field grid? kiln.Grid

---@class kiln.Atlas
---@field images (string|kiln.AtlasImage)[]
---@field pivot? number[] For every image that gives none.
---@field pivot_pixels? number[]
---@field trim? boolean

---@class kiln.Context
---@field source string
---@field target kiln.Target
---@field arguments string[]
---@field read fun(self: kiln.Context, path?: string): string A file's bytes; with no path, the source's.
---@field exists fun(self: kiln.Context, path: string): boolean
---@field list fun(self: kiln.Context, glob: string): string[]
---@field register fun(self: kiln.Context, path: string, type: string, arguments?: string[]): string Returns its run-time path.
---@field built fun(self: kiln.Context, path: string|string[], type: string, arguments?: string[]): string|string[] Returns its built bytes, or a list for a list.
---@field warn fun(self: kiln.Context, text: string)

---@class kiln.AssetType
---@field Build? fun(context: kiln.Context): string
---@field Cacheable? boolean The program's output depends only on its arguments, its own file and the files that it names.
---@field GetBuilderRelativePath? fun(path: string): string
---@field ConvertSourceRelativePathToBuiltRelativePath? fun(path: string): string
---@field RegisterReferencedAssets? fun(path: string)

---@param name string Of its list in the manifest.
---@param definition kiln.AssetType
function NewAssetTypeInfo(name, definition) end

---@param path string
---@param type string
---@param arguments? string[]
function RegisterAssetToBeBuilt(path, type, arguments) end
