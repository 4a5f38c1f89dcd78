#include "cli/flags/built_file.hpp"

#include <fmt/format.h>

#include "cli/flags/job_flags.hpp"
#include "kiln/pack.hpp"
#include "kiln/texture.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/built_in_types.hpp"
#include "pipeline/builders/sound/sound_builder.hpp"
#include "pipeline/builders/texture/texture_builder.hpp"

namespace kiln::cli {

std::vector<Parameter> BuiltFileFlags::parameters() {
  return {{"FILE", &path, "", "A built file", true},
          {"--type", &type, "TYPE", "What a classic file is: mesh, effect or shader"},
          {"--target", &target, "T", "What a classic file was built for; by default opengl"},
          {"--set", &assignments, "KEY=VALUE", "For a classic mesh: attributes=position,color"}};
}

OpenedFile::OpenedFile(const BuiltFileFlags& flags) {
  file.path = flags.path;
  checkingCall([&] {
    file.target = targetNamed(flags.target);
    if (flags.type.empty()) return;
    type = &typeNamed(flags.type);
    file.settings = settingsOf(*type, flags.assignments);
  });
  contents_ = systemDisk().read(flags.path);
  requireNoLfsPointer(contents_, flags.path);
  file.bytes = bytesOf(contents_);

  if (contents_.starts_with(textOf(packMagic)))
    fail({file.path}, "this is a pack, and not a single asset", "kiln inspect lists what it holds");
  const bool hasMagic = contents_.starts_with(textOf(fileMagic));
  if (type == nullptr && isTextureFile(contents_)) type = &textureType;
  if (type == nullptr && soundType.inspector->recognises(file.bytes)) type = &soundType;
  if (hasMagic || type == nullptr) {
    const auto container = openContainer(file.bytes);
    if (!container) {
      fail({file.path}, describe(container.error()),
           hasMagic ? "build it again"
                    : "name a built file, and not its source; a classic file has no header: say "
                      "what it is with --type");
    }
    file.container = *container;
    file.target = container->target;
    if (type == nullptr) type = findAssetType(builtInTypes(), nameOf(container->kind));
  }
  file.isClassic = !file.container && type != &textureType && type != &soundType;
  if (type == nullptr || type->inspector == nullptr) {
    fail({file.path}, "Kiln has no reader for this kind of file");
  }
}

}  // namespace kiln::cli
