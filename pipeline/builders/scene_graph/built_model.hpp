#pragma once

#include "pipeline/builders/model/scene.hpp"
#include "pipeline/builders/settings.hpp"

namespace kiln::pipeline {

struct BuiltNode {
  std::string name;
  std::uint32_t parent = noParent;
  LocalTransform rest;
  std::uint32_t mesh = noMesh;
  std::vector<SkinJoint> skin;
  IndexRange morphWeights{};
  bool isHidden = false;
  LevelRange levels;
};

struct ListedClip {
  std::string name;
  std::string path;
  float duration;
};

// What a .kmodel holds, as plain data. kiln/model.hpp says what each member means.
struct BuiltModel {
  std::vector<BuiltNode> nodes;
  Words meshPaths;
  std::vector<NamedWeight> morphWeights;
  std::vector<ListedClip> clips;
  Attachments attachments;
};

}  // namespace kiln::pipeline
