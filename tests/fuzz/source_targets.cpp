// The readers of what people and their tools write.

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/external/depfile.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/fbx.hpp"
#include "tests/support/kept_files.hpp"
#include "tests/support/lua_readers.hpp"
#include "tests/support/meshes.hpp"

namespace kiln::pipeline {
namespace {

const Files& releasedSources() {
  static const Files files = keptFiles("released/1/sources");
  return files;
}

// A builder refuses with a message that it means to give, or makes something.
bool isBuilt(const Cooked& cooked) {
  for (const Diagnostic& diagnostic : cooked.record.diagnostics)
    requireOfReader(
        !diagnostic.cause.starts_with("cannot build '") || !diagnostic.location.path.empty(),
        diagnostic.cause);
  requireOfReader(!cooked.bytes.empty() || hasErrors(cooked.record.diagnostics),
                  "no file, and no error");
  return !hasErrors(cooked.record.diagnostics);
}

bool isBuiltMesh(const Cooked& cooked) {
  if (isBuilt(cooked)) useMesh(CookedMesh(cooked));
  return isBuilt(cooked);
}

// Varied by the input's length.
Words meshSettingsFor(const std::string& input) {
  const std::array<Words, 4> settings{
      {{},
       {"optimize=false", "material_effect=wall.effect"},
       {"generate_normals=true", "generate_tangents=missing", "up_axis=z"},
       {"quantize=true", "lods=1"}}};
  return settings[input.size() % settings.size()];
}

// Nothing else goes to the VM, where it might never end.
bool runLiterals(const std::string& input) {
  if (!isLiteral(input)) return false;
  const std::string difference = disagreement(
      input, [](const auto& document, Context&) { return show(document->root(), true); });
  requireOfReader(difference.empty(), difference);
  return true;
}

bool runTables(const std::string& input) {
  if (!isLiteral(input) && !input.starts_with('{') && !input.starts_with("//")) return false;
  const bool isMesh = isBuiltMesh(cook("mesh", input, meshSettingsFor(input), releasedSources()));
  return isBuilt(cook("effect", input, {}, releasedSources())) || isMesh;
}

// What follows a form feed is the material library.
bool runObj(const std::string& input) {
  const std::size_t end = std::min(input.find('\f'), input.size());
  return isBuiltMesh(cookModel(".obj", input.substr(0, end), meshSettingsFor(input),
                               {{"a.mtl", input.substr(end)}}));
}

// Outside a build, a model's job makes none of its meshes and clips. So the first clip is cooked
// too.
void cookAsModel(const std::string& path, const std::string& input) {
  const Files files{{path, input}};
  const Cooked model = cookFile("model", path, {}, files);
  if (!isBuilt(model)) return;
  const auto view = viewModel(model.view(), Target::OpenGl);
  requireOfReader(static_cast<bool>(view), "a built model does not load");
  useModel(*view);
  // A long clip only takes longer.
  if (view->clipCount == 0 || view->clip(0).duration > 30) return;
  const std::array<Words, 3> settings{{{}, {"root_motion=true"}, {"additive=true"}}};
  const Cooked clip = cookFile("clip", path, settings[input.size() % settings.size()], files);
  if (!isBuilt(clip)) return;
  const auto played = viewClip(clip.view(), Target::OpenGl);
  requireOfReader(played && played->fits(*view),
                  "a built clip does not load, or does not fit its model");
  useClip(*played);
}

bool runModel(const std::string& extension, const std::string& input) {
  cookAsModel("a" + extension, input);
  return isBuiltMesh(cookModel(extension, input, meshSettingsFor(input)));
}

bool runGltf(const std::string& input) {
  return runModel(input.starts_with("glTF") ? ".glb" : ".gltf", input);
}

Files fbxSeeds() {
  Files seeds = keptFiles("fuzz/seeds/fbx");
  seeds["binary"] = binaryFbxOf(seeds.at("all.fbx"), false);
  return seeds;
}

bool runDepfile(const std::string& input) {
  Words paths;
  try {
    paths = parseDepfile(input);
  } catch (const Failure&) {
    return false;
  }
  // Make has no way to write a backslash that escapes nothing, and Kiln's paths have none.
  std::erase_if(paths,
                [](const std::string& path) { return path.find('\\') != std::string::npos; });
  requireOfReader(parseDepfile(formatDepfile("out", paths)) == paths,
                  "what it writes reads back as other paths");
  return true;
}

}  // namespace

const FuzzTarget literalsTarget{"literals", runLiterals,
                                [] { return keptFiles("fuzz/seeds/literals"); }};
const FuzzTarget tablesTarget{"tables", runTables, [] { return keptFiles("fuzz/seeds/tables"); }};
const FuzzTarget objTarget{"obj", runObj, [] { return keptFiles("fuzz/seeds/obj"); }};
const FuzzTarget gltfTarget{"gltf", runGltf, [] { return keptFiles("fuzz/seeds/gltf"); }};
const FuzzTarget fbxTarget{"fbx", [](const std::string& input) { return runModel(".fbx", input); },
                           fbxSeeds};
const FuzzTarget colladaTarget{"collada",
                               [](const std::string& input) { return runModel(".dae", input); },
                               [] { return keptFiles("fuzz/seeds/collada"); }};
const FuzzTarget plyTarget{"ply", [](const std::string& input) { return runModel(".ply", input); },
                           [] { return keptFiles("fuzz/seeds/ply"); }};
const FuzzTarget stlTarget{"stl", [](const std::string& input) { return runModel(".stl", input); },
                           [] { return keptFiles("fuzz/seeds/stl"); }};
const FuzzTarget depfileTarget{"depfile", runDepfile,
                               [] { return keptFiles("fuzz/seeds/depfile"); }};

}  // namespace kiln::pipeline
