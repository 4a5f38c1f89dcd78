#pragma once

// glTF's JSON is read as a Document, so that each message has a place and a name such as
// "accessors[2].count".

#include <map>

#include "pipeline/builders/context.hpp"
#include "pipeline/builders/model/import/gltf/gltf_extensions.hpp"
#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

// A .gltf or .glb. It reads a buffer only when that is asked for.
class GltfFile {
 public:
  GltfFile(SourceFile file, Context& context);

  Location start() const { return source_.start(); }
  Value root() const { return document_->root(); }
  // One of the lists at the top; empty if it is absent.
  const std::vector<Value>& list(const std::string& name);
  // The item of such a list that a number refers to.
  Value item(const std::string& name, Value number);

  // Returns a buffer view's bytes, decoded if they are compressed.
  std::string_view bytesOfView(Value view);
  // Returns the bytes of an image that has a bufferView or a data URI.
  EmbeddedImage embeddedImage(Value image);

 private:
  static Contents bytesOfData(Value uri);
  std::string_view bytesOfBuffer(Value number);
  void checkRequirements() const;

  Source source_;
  Context& context_;
  std::optional<Contents> binaryChunk_;
  std::unique_ptr<Document> document_;
  std::map<std::string, std::vector<Value>> lists_;
  std::map<std::size_t, Contents> buffers_;
  std::map<const char*, std::string> decodedViews_;  // By where their coded bytes start.
  std::vector<SourceFile> files_;                    // The side files that hold buffers.
};

}  // namespace kiln::pipeline
