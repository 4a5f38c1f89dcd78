#include "pipeline/builders/scene_graph/clip_builder.hpp"

#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/builders/clip/clip_cooking.hpp"
#include "pipeline/builders/clip/clip_inspector.hpp"
#include "pipeline/builders/material/model_materials.hpp"
#include "pipeline/builders/mesh/mesh_settings.hpp"
#include "pipeline/builders/mesh/shape/shaping.hpp"
#include "pipeline/builders/model/import/importers.hpp"
#include "pipeline/builders/model/node_choice.hpp"
#include "pipeline/builders/model/scene_parts.hpp"
#include "pipeline/builders/scene_graph/model_builder.hpp"

namespace kiln::pipeline {
namespace {

const Setting modelSetting{
    .name = "model",
    .help =
        "The model that the clip is for. Its nodes are found by their names. Without this, the "
        "clip fits only a model that has the nodes of its own file.",
    .refine = [](Words& words, const Location& where) {
      if (!words[0].empty()) words[0] = assetPath(words[0], where);
    }};

struct ClipOfSource {
  static constexpr std::string_view kind = "clip of a source";

  std::size_t number = 0;
  std::string name;
  // The model's setting `output`, if it has one. It picks the right job where one source is built
  // as several models.
  Settings ofModel;
};

template <typename Wire>
void fields(Wire& wire, ClipOfSource& it) {
  wire(it.number, it.name, it.ofModel);
}

Rig rigFor(const Job& job, const ClipOfSource& wanted, Context& context) {
  const std::string model(job.settings.word(modelSetting));
  if (model.empty())
    return rigOfScene(sceneForTree(context.find(job.source, {}).path, context), job, context);
  const Job modelJob{std::string(modelType.name), context.find(model, {}).path, wanted.ofModel,
                     job.target};
  return fromWire<Rig>(context.requiredSummaryOf(modelType, modelJob, {}).bytes);
}

// A clip is in the unit and axes that its own file states, unless it or its model says otherwise.
std::string buildClipOfSource(const Job& job, const ClipOfSource& wanted, Context& context) {
  const Source source = context.find(job.source, {});
  const Rig rig = rigFor(job, wanted, context);
  Scene scene = sceneOfClip(source.path, wanted.number, context);
  scene.clips[0].name = wanted.name;
  Settings space = job.settings;
  space.dropDefaults(clipType.settings);
  Settings merged = rig.space;
  merged.overrideWith(space);
  const std::string_view model = job.settings.word(modelSetting);
  const Binding binding{source, isSameName(model, source.path) ? "" : model,
                        unitsAndAxesOf(scene.conventions, merged)};
  return cookClip(bindClip(std::move(scene), rig, binding, context), rig, space, job.target,
                  context);
}

// The job takes nothing from the project's defaults, since chooseClips has dealt with those.
Job jobForClip(const ChosenClip& clip, Job shared, Settings ofModel) {
  shared.settings.overrideWith(clip.settings);
  shared.settings.spellOutDefaults(clipType.settings);
  return withPayload(std::move(shared), ClipOfSource{clip.number, clip.name, std::move(ofModel)});
}

// The files lie beside the owner's, and are named after it.
std::vector<ListedClip> registerClips(std::span<const ChosenClip> clips, const Job& shared,
                                      const Settings& ofModel, std::string_view ownersPath,
                                      Context& context) {
  std::vector<ListedClip> listed;
  std::set<std::string> taken;
  for (const ChosenClip& clip : clips) {
    Job job = jobForClip(clip, shared, ofModel);
    job.tag = uniqueTag(clip.name, "clip", listed.size(), taken);
    job.settings.set(outputSetting.name,
                     {withTag(replaceExtension(ownersPath, ".kclip"), job.tag)});
    listed.push_back({clip.name, runTimePath(outputPathOf(clipType, job)), clip.duration});
    context.registerJob(std::move(job), {});
  }
  return listed;
}

// A file's only clip often has its exporter's name, such as "mixamo.com", so it gets the file's.
std::string buildListedClip(const Job& job, Context& context) {
  const Source source = context.find(job.source, {});
  if (!isModelFile(source.path))
    fail(source.start(), "this is no model file that Kiln knows by its extension",
         "export the clip as glTF, FBX or Collada");
  const std::vector<SceneClip> all = sceneForTree(source.path, context).clips;
  std::vector<ChosenClip> clips = chooseClips(all, job, context);
  if (clips.empty())
    fail(source.start(),
         all.empty() ? "the file has no animation" : "keep_clips and drop_clips leave no clip",
         all.empty() ? "export it again with its animation" : "");
  if (all.size() == 1 && clips[0].name == all[0].name && job.settings.word(renameSetting).empty())
    clips[0].name = replaceExtension(fileNameOf(source.path), "");
  const Job shared{job.type, source.path,
                   job.settings.only(std::array{&modelSetting, &scaleSetting, &upAxisSetting}),
                   job.target};
  if (clips.size() > 1) registerClips(clips, shared, {}, outputPathOf(clipType, job), context);
  const Job first = jobForClip(clips[0], shared, {});
  return buildClipOfSource(first, payloadOf<ClipOfSource>(first), context);
}

std::vector<const Setting*> settingsOfClips() {
  std::vector<const Setting*> settings = settingsOfOneClip();
  settings.insert(settings.begin(), &modelSetting);
  settings.insert(settings.end(), {&keepClipsSetting, &dropClipsSetting, &clipsSetting,
                                   &scaleSetting, &upAxisSetting});
  return settings;
}

const JobKind listedClipKind{
    .outputPath = [](const Job& job) { return replaceExtension(job.source, ".kclip"); },
    .build = buildListedClip};

}  // namespace

std::vector<ListedClip> registerClipsOfModel(std::span<const ChosenClip> clips, const Job& model,
                                             Context& context) {
  const std::string source = context.find(model.source, {}).path;
  Job shared{std::string(clipType.name), source, {}, model.target};
  shared.settings.set(modelSetting.name, {source});
  return registerClips(clips, shared, model.settings.only(std::array{&outputSetting}),
                       outputPathOf(modelType, model), context);
}

const AssetType clipType{
    .name = "clips",
    .singular = "clip",
    .settings = settingsOfClips(),
    .warnings = {&unknownJointWarning, &otherSkeletonWarning, &clipErrorWarning},
    .sharesSteps = true,
    .main = listedClipKind,
    .otherKinds = {kindFor<ClipOfSource, buildClipOfSource>(listedClipKind)},
    .inspector = &clipInspector};

}  // namespace kiln::pipeline
