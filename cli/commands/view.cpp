#include <fmt/format.h>

#include "cli/flags/job_flags.hpp"
#include "cli/printing/diagnostic_output.hpp"
#include "cli/viewing/view_project.hpp"
#include "cli/viewing/view_window.hpp"
#include "pipeline/base/files/scratch_folder.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/inspection.hpp"
#include "pipeline/builders/mesh/mesh_builder.hpp"
#include "pipeline/builders/mesh/mesh_settings.hpp"
#include "pipeline/builders/sound/sound_builder.hpp"
#include "pipeline/builders/texture/texture_builder.hpp"
#include "pipeline/engine/watch/watch.hpp"
#include "png/png.hpp"
#include "preview/preview.hpp"

namespace kiln::cli {
namespace {

using namespace preview;

struct ViewFlags : ViewedSource {
  std::string format{formatSetting.fallback};
  std::string screenshot;
  std::string channel = "all";
  std::string time;
  Viewpoint viewpoint;
  LimitFlags limits;
  WarningFlags warnings;
};

Viewpoint viewpointOf(const ViewFlags& flags) {
  const Setting channels{.name = "--channel", .choices = {"all", "r", "g", "b", "a"}};
  Viewpoint viewpoint = flags.viewpoint;
  viewpoint.channel = static_cast<Channel>(
      std::ranges::find(channels.choices, parseSetting(channels, flags.channel).front()) -
      channels.choices.begin());
  const auto require = [](std::string_view name, double value, double least, double most) {
    std::string word = fmt::format("{}", value);
    checkNumber(word, name, least, most, {});
  };
  require("--yaw", viewpoint.yaw, -360, 360);
  require("--pitch", viewpoint.pitch, -90, 90);
  require("--zoom", viewpoint.zoom, 0.1, 500);
  viewpoint.isPlaying = flags.time.empty();
  std::string time = flags.time.empty() ? "0" : flags.time;
  checkNumber(time, "--time", 0, 1e9, {});
  viewpoint.time = numberIn(time);
  return viewpoint;
}

// The clip that --clip names goes into the asset under that name, however it is spelt.
void addNamedClip(const std::string& name, const std::string& path, PreviewAsset& asset,
                  std::vector<std::string>& referred) {
  if (asset.shape != PreviewAsset::Shape::Model)
    fail({}, "only a model has clips, and this is none",
         "list it under models, and not under meshes");
  if (std::ranges::count(asset.clips, name, &decltype(asset.clips)::value_type::first) > 0) return;
  referred.push_back(findClipFile(checked(viewModel(bytesOf(asset.bytes), asset.target)), path,
                                  name, systemDisk()));
  asset.clips.emplace_back(name, std::string(systemDisk().read(referred.back())));
}

PreviewAsset requirePreviewAsset(const std::string& path, const ViewFlags& flags,
                                 std::vector<std::string>& referred) {
  auto asset = loadPreviewAsset(path, systemDisk(), referred);
  if (!asset)
    fail({},
         fmt::format("'{}' is not a mesh, a texture, a material, a font, an atlas, a sound, a "
                     "model or the clip of one",
                     flags.path),
         "kiln inspect shows any built file");
  if (!flags.viewpoint.clip.empty()) addNamedClip(flags.viewpoint.clip, path, *asset, referred);
  return std::move(*asset);
}

PreviewAsset loadBuilt(const ViewFlags& flags, std::vector<std::string>& referred) {
  if (flags.format == formatSetting.fallback)
    return requirePreviewAsset(flags.path, flags, referred);
  return {PreviewAsset::Shape::Mesh, std::string(systemDisk().read(flags.path)),
          targetNamed(flags.target), classicAttributes(settingsOf(meshType, flags.assignments))};
}

bool isBuilt(const ViewFlags& flags) {
  const Contents file = systemDisk().read(flags.path);
  // Another program's texture or sound is a source, which may have any format.
  return flags.format != formatSetting.fallback || file.starts_with(textOf(fileMagic)) ||
         textureType.inspector->recognises(bytesOf(file)) ||
         soundType.inspector->recognises(bytesOf(file));
}

// Nothing if the source's own job has failed. Another asset's error does not keep it from view.
std::optional<PreviewAsset> loadCooked(const ViewFlags& flags, const LoadedProject* project) {
  if (project == nullptr || !project->plan || project->plan->tasks().empty()) return std::nullopt;
  const std::string& key = project->plan->tasks().front().key;
  if (project->state.has(failureKeyOf(key)) || !project->state.has(key)) return std::nullopt;
  std::vector<std::string> referred;
  return requirePreviewAsset(project->outputs.pathOf(key), flags, referred);
}

void writeScreenshot(PreviewAsset asset, const ViewFlags& flags) {
  Viewpoint viewpoint = flags.viewpoint;
  if (viewpoint.clip.empty()) viewpoint.clip = asset.firstClip;
  if (viewpoint.clip.empty() && !flags.time.empty() && !asset.clips.empty())
    viewpoint.clip = asset.clips[0].first;
  const Preview shown(std::move(asset));
  if (flags.viewpoint.level < 0 || flags.viewpoint.level >= shown.levelCount())
    fail({}, fmt::format("'{}' has only the levels 0 to {}", flags.path, shown.levelCount() - 1));
  if (flags.viewpoint.image < -1 || flags.viewpoint.image >= shown.imageCount())
    fail({}, fmt::format("'{}' has only the images 0 to {}", flags.path, shown.imageCount() - 1));
  Disk& disk = systemDisk();
  if (disk.is(FileKind::File, flags.screenshot) &&
      disk.realPath(flags.screenshot) == disk.realPath(flags.path))
    fail({}, fmt::format("the screenshot would replace '{}'", flags.path), "choose another name");
  const std::string file = pngOf(shown.picture(fileNameOf(flags.path), viewpoint, viewSize, 2));
  NamedOutput(flags.screenshot, file, {"a screenshot", png::isOwn}).write();
}

ExitStatus viewBuilt(const ViewFlags& flags) {
  std::vector<std::string> referred;
  PreviewAsset asset = loadBuilt(flags, referred);
  if (!flags.screenshot.empty()) {
    writeScreenshot(std::move(asset), flags);
    return ExitStatus::Success;
  }
  EventLoop loop;
  ViewWindow window(loop, flags.path, flags.viewpoint);
  const std::string real = systemDisk().realPath(flags.path);
  return window.follow([&](std::vector<std::string>& paths) {
    paths.push_back(real);
    return loadBuilt(flags, paths);
  });
}

ExitStatus viewSource(const ViewFlags& flags) {
  const ScratchFolder scratch;
  Project project = projectFor(flags, scratch.path());
  project.luaMemory = flags.limits.memory();
  std::ranges::copy(flags.warnings.policy(), std::back_inserter(project.warnings));
  BuildObserver unheard;
  const RunnerOptions options{coreCount(), flags.limits.time()};
  if (!flags.screenshot.empty()) {
    const SystemServices services(project.outputFolder, options, unheard);
    WarmBuild once(project, services);
    const BuildReport report = once.build({});
    printDiagnostics(report.diagnostics, {project.folder});
    if (report.interrupted) return ExitStatus::Interrupted;
    if (auto asset = loadCooked(flags, once.loaded())) writeScreenshot(std::move(*asset), flags);
    return hasErrors(report.diagnostics) ? ExitStatus::Error : ExitStatus::Success;
  }
  EventLoop loop;
  ViewWindow window(loop, flags.path, flags.viewpoint);
  Watch watch(project, options, unheard, loop);
  watch.run(
      [&](const BuildReport& report) {
        printDiagnostics(report.diagnostics, {project.folder});
        window.show(loadCooked(flags, watch.project()), report.diagnostics);
      },
      [&] { return window.isClosed(); });
  return window.status();
}

ExitStatus view(ViewFlags& flags) {
  checkingCall([&] {
    flags.viewpoint = viewpointOf(flags);
    if (const auto extension = lowerCase(extensionOf(flags.screenshot));
        !extension.empty() && extension != ".png")
      fail({}, fmt::format("a screenshot is a PNG, and cannot end in {}", extension),
           "end it in .png");
    flags.format = parseSetting(formatSetting, flags.format).front();
  });
  return isBuilt(flags) ? viewBuilt(flags) : viewSource(flags);
}

}  // namespace

Command viewCommand() {
  const auto flags = std::make_shared<ViewFlags>();
  Viewpoint& viewpoint = flags->viewpoint;
  Command command{
      "view",
      "Show an asset, and follow its saves",
      {{"FILE", &flags->path, "", "A source or a built file", true},
       {"--screenshot", &flags->screenshot, "FILE",
        "Write a PNG in place of a window; needs no display"},
       {"--wireframe", &viewpoint.wireframe, "",
        "Draw the edges of the triangles, or of an atlas's sprites"},
       {"--normals", &viewpoint.normals, "", "Draw each vertex's normal"},
       {"--skeleton", &viewpoint.skeleton, "", "Draw a model's joints"},
       {"--clip", &viewpoint.clip, "NAME", "Play a model's clip, or the one in a .kclip file"},
       {"--time", &flags->time, "SECONDS", "Stop the clip at this time"},
       {"--level", &viewpoint.level, "N", "A level of detail, or a mip"},
       {"--image", &viewpoint.image, "N",
        "One face, layer or page, counting from 0; by default all"},
       {"--text", &viewpoint.text, "TEXT", "What a font sets"},
       {"--channel", &flags->channel, "C", "Of a texture: all, r, g, b or a"},
       {"--yaw", &viewpoint.yaw, "DEGREES", "Look from this far round, from +z towards +x (30)"},
       {"--pitch", &viewpoint.pitch, "DEGREES", "Look from this far above (20)"},
       {"--zoom", &viewpoint.zoom, "FACTOR", "At 1 the whole asset fits"},
       {"--type", &flags->type, "TYPE", "What a source is, if its extension does not say"},
       {"--target", &flags->target, "T", "What to cook a source for; by default opengl"},
       {"--root", &flags->roots, "DIR", "Search here too for what a source names"},
       {"--set", &flags->assignments, "KEY=VALUE", "A setting of the type"},
       flags->warnings.parameter(),
       {"--format", &flags->format, "F", "classic, if FILE is a built mesh in that format"}},
      [flags] { return view(*flags); }};
  std::ranges::move(flags->limits.parameters(), std::back_inserter(command.parameters));
  return command;
}

}  // namespace kiln::cli
