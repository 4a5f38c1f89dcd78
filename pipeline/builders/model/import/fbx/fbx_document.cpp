#include "pipeline/builders/model/import/fbx/fbx_document.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/text/uri.hpp"
#include "pipeline/builders/model/import/importers.hpp"
#include "pipeline/builders/model/mesh_limits.hpp"

namespace kiln::pipeline {
namespace {

const FbxRecord noRecord;

const FbxRecord& propertyIn(const FbxRecord& list, std::string_view name) {
  const auto found =
      std::ranges::find(list.children, name, [](const FbxRecord& it) { return it.value().text; });
  return found == list.children.end() ? noRecord : *found;
}

// A binary file has "name\0\1Type", and text has "Type::name" with its quotes spelt out.
std::string objectNameIn(std::string_view written, bool isBinary) {
  if (isBinary) return std::string(written.substr(0, written.find('\0')));
  const std::size_t colons = written.find("::");
  std::string name(colons == std::string_view::npos ? written : written.substr(colons + 2));
  for (std::size_t at = 0; (at = name.find("&quot;", at)) != std::string::npos;)
    name.replace(at, 6, "\"");
  return name;
}

}  // namespace

const FbxRecord& FbxRecord::operator[](std::string_view childName) const {
  const auto found = std::ranges::find(children, childName, &FbxRecord::name);
  return found == children.end() ? noRecord : *found;
}

const FbxValue& FbxRecord::value(std::size_t place) const {
  static const FbxValue none;
  return place < values.size() ? values[place] : none;
}

const FbxRecord& FbxProperties::find(std::string_view name) const {
  const FbxRecord& found = propertyIn(*own, name);
  return found.isThere() || defaults == nullptr ? found : propertyIn(*defaults, name);
}

double FbxProperties::number(std::string_view name, double fallback) const {
  return vector(name, Point(fallback)).x;
}

Point FbxProperties::vector(std::string_view name, Point fallback) const {
  const FbxRecord& property = find(name);
  if (property.values.size() <= 4) return fallback;
  for (int axis = 0; axis < 3; ++axis) {
    const double found = property.value(property.values.size() >= 7 ? 4 + axis : 4).number;
    if (std::abs(found) <= std::numeric_limits<float>::max()) fallback[axis] = found;
  }
  return fallback;
}

std::vector<const FbxObject*> FbxObject::sourcesOf(std::string_view wantedType,
                                                   std::string_view wantedSubtype) const {
  std::vector<const FbxObject*> found;
  for (const auto& [object, property] : sources) {
    if (object->type == wantedType && (wantedSubtype.empty() || object->subtype == wantedSubtype))
      found.push_back(object);
  }
  return found;
}

FbxDocument::FbxDocument(SourceFile file)
    : isBinary_(isBinaryFbx(file.contents)),
      file_(isBinary_ ? std::move(file) : asTextFile(std::move(file))),
      start_(file_.start()),
      root_(isBinary_ ? parseBinaryFbx(file_) : parseTextFbx(file_)),
      isFromBlender_(root_["FBXHeaderExtension"]["Creator"].value().text.starts_with("Blender")) {
  const FbxRecord& version = root_["FBXHeaderExtension"]["FBXVersion"];
  if (!version.isThere()) fail(start_, "the file has no FBX header", "export it again as FBX");
  if (version.value().number < 7000)
    fail(start_,
         fmt::format("the file is FBX {}, and Kiln reads 7 and later",
                     version.value().number / 1000),
         "export it again as FBX 2011 or later");
  if (!root_["Connections"].isThere()) failCutShort(file_);
  readObjects();
}

FbxProperties FbxDocument::settings() const {
  return {&root_["GlobalSettings"]["Properties70"], nullptr};
}

// Since FBX 2019 a file can choose a coarser tick, by any TCDefinition but 127.
double FbxDocument::ticksPerSecond() const {
  const FbxRecord& choice = root_["FBXHeaderExtension"]["OtherFlags"]["TCDefinition"];
  return choice.isThere() && choice.value().number != 127 ? 141'120'000 : 46'186'158'000;
}

void FbxDocument::readObjects() {
  std::map<std::string_view, const FbxRecord*> templates;
  for (const FbxRecord& type : root_["Definitions"].children)
    templates[type.value().text] = &type["PropertyTemplate"]["Properties70"];
  std::map<std::int64_t, FbxObject*> byId;
  for (const FbxRecord& record : root_["Objects"].children) {
    objects_.push_back({&record,
                        objectNameIn(record.value(1).text, isBinary_),
                        record.name,
                        record.value(2).text,
                        {&record["Properties70"], templates[record.name]}});
    byId.emplace(record.value().integer, &objects_.back());
  }
  readConnections(byId);
}

// A connection is `C: kind, source, destination, property`. The id 0 is the scene's root.
void FbxDocument::readConnections(const std::map<std::int64_t, FbxObject*>& byId) const {
  for (const FbxRecord& connection : root_["Connections"].children) {
    if (!connection.value().text.starts_with('O')) continue;
    const auto source = byId.find(connection.value(1).integer);
    const auto destination = byId.find(connection.value(2).integer);
    if (source == byId.end() || destination == byId.end()) continue;
    destination->second->sources.push_back({source->second, connection.value(3).text});
    if (connection.value(3).text.empty()) source->second->parents.push_back(destination->second);
  }
}

std::vector<double> FbxDocument::numbersOf(const FbxRecord& record) const {
  const FbxValue& first = record.value();
  // The longest array of a mesh within the limits has four numbers for each vertex.
  requireWithinLimits(first.arrayCount / 4, 0, start_);
  if (first.arrayType == 'a') return numbersOfTextArray(first);
  if (first.arrayType != 0) return numbersOfBinaryArray(first, start_);
  std::vector<double> numbers;
  std::ranges::transform(record.values, std::back_inserter(numbers), &FbxValue::number);
  return numbers;
}

// Text has it in base64, in one string or several that are each padded.
std::string FbxDocument::bytesOf(const FbxRecord& content) const {
  std::string bytes;
  for (const FbxValue& piece : content.values) {
    bytes += isBinary_ ? std::string(piece.text)
                       : bytesOfDataUri(fmt::format("data:;base64,{}", piece.text)).value_or("");
  }
  return bytes;
}

}  // namespace kiln::pipeline
