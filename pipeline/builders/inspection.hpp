#pragma once

// Reading a built file back, for `kiln inspect` and `kiln dump`.

#include <string>
#include <vector>

#include "kiln/container.hpp"
#include "pipeline/base/text/json_type.hpp"
#include "pipeline/builders/settings.hpp"

namespace kiln::pipeline {

struct BuiltFile {
  std::string path;
  Bytes bytes;
  std::optional<Container> container;  // Nothing for a classic file, or a texture.
  // A classic file does not say these, so they are the user's word.
  Target target = Target::OpenGl;
  Settings settings;
  bool isClassic = false;

  // The value of a view of this file, or a Failure with the runtime's reason.
  template <typename View>
  View checked(const Result<View>& view) const {
    if (!view) reject(view.error());
    return *view;
  }
  [[noreturn]] void reject(const Error& error) const;
};

// A run of a file's bytes, and what it means.
struct Field {
  Bytes bytes;
  std::string meaning;
};

bool isNativeFile(Bytes file);

// Returns where on the disk a run-time path in a built file may lead, the likeliest first. That is
// beside each folder named data in the built file's own real path.
std::vector<std::string> placesOfRunTimePath(std::string_view builtFile,
                                             std::string_view runTimePath);

// The fields of a native file's header and of its sections' headers.
std::vector<Field> containerFields(const BuiltFile& file);

// A field for each record of these sections, or one for the whole where the records are bytes.
void addRecordFields(const Container& container,
                     std::initializer_list<std::pair<Tag, const char*>> meanings,
                     std::vector<Field>& fields);

// How one type reads its files back.
struct Inspector {
  // Whether Kiln made these bytes, as far as they can show that. It need not check them.
  bool (*recognises)(Bytes file);
  void (*addFacts)(const BuiltFile& file, Json& facts);
  // All but the container's own. They need not be in order.
  void (*addFields)(const BuiltFile& file, std::vector<Field>& fields);
  // Source that cooks to the same data; null if there can be none.
  std::string (*dump)(const BuiltFile& file);
};

}  // namespace kiln::pipeline
