#include "pipeline/builders/model/import/gltf/gltf_file.hpp"

#include <fmt/format.h>

#include "kiln/container.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/base/text/uri.hpp"
#include "pipeline/builders/model/import/gltf/gltf_meshopt.hpp"
#include "pipeline/builders/model/import/importers.hpp"
#include "pipeline/script/json_reader.hpp"

namespace kiln::pipeline {
namespace {

// A GLB is a header of three u32, and then chunks: a u32 length, a tag and the bytes.
constexpr std::size_t headerSize = 12;
constexpr std::size_t chunkHeaderSize = 8;

std::uint32_t numberAt(std::string_view bytes, std::size_t offset) {
  return recordAt<std::uint32_t>(bytesOf(bytes), offset);
}

[[noreturn]] void failOldVersion(const Location& where) {
  fail(where, "the file is glTF 1, and Kiln reads glTF 2", "export it again as glTF 2");
}

std::optional<Contents> chunkOf(const SourceFile& file, std::string_view tag) {
  std::string_view rest = file.contents;
  if (rest.size() >= headerSize && numberAt(rest, 4) == 1) failOldVersion(file.start());
  if (rest.size() < headerSize || numberAt(rest, 8) > rest.size() || numberAt(rest, 8) < headerSize)
    failCutShort(file);
  for (rest = rest.substr(headerSize, numberAt(rest, 8) - headerSize);
       rest.size() >= chunkHeaderSize;) {
    const std::string_view chunk = rest.substr(chunkHeaderSize, numberAt(rest, 0));
    if (chunk.size() < numberAt(rest, 0))
      fail(file.start(), "a chunk runs past the end of the file", "export or copy it again");
    if (rest.substr(4).starts_with(tag))
      return Contents(chunk, std::make_shared<Contents>(file.contents));
    rest.remove_prefix(chunkHeaderSize + chunk.size());
  }
  return std::nullopt;
}

std::string_view partOf(std::string_view bytes, std::size_t offset, Value length) {
  if (offset + wholeNumber(length) > bytes.size())
    length.reject(fmt::format("is {}, but from offset {} there are only {} bytes",
                              wholeNumber(length), offset,
                              bytes.size() - std::min(offset, bytes.size())));
  return bytes.substr(offset, wholeNumber(length));
}

}  // namespace

GltfFile::GltfFile(SourceFile file, Context& context) : source_(file), context_(context) {
  if (file.contents.starts_with("glTF")) {
    files_.push_back(file);
    binaryChunk_ = chunkOf(file, "BIN");
    const Contents json = chunkOf(file, "JSON").value_or(Contents());
    file.contents = std::string(json.substr(0, json.find('\0')));
  }
  file = asTextFile(std::move(file));
  if (!trim(file.contents).starts_with('{'))
    fail(file.start(), "the file is neither glTF's JSON nor a GLB", "export it again");
  document_ = std::make_unique<Document>(std::move(file), Syntax::JsonText);
  readJson(*document_);
  checkRequirements();
}

void GltfFile::checkRequirements() const {
  const Value version = fieldOf(fieldOf(root(), "asset"), "version");
  if (!version)
    fail(source_.start(), "the file has no asset.version, so it is not glTF 2",
         "export it again as glTF 2");
  if (!version.isText() || version.text().starts_with('1') || version.text().starts_with('0'))
    failOldVersion(version.location());
  if (!version.text().starts_with('2'))
    version.reject(fmt::format("is {}, and Kiln reads glTF 2", version.describe()));
  if (const Value least = fieldOf(fieldOf(root(), "asset"), "minVersion");
      least && least.text() != "2.0")
    least.reject(fmt::format("is {}, and Kiln reads glTF 2.0", least.describe()),
                 "export it as that");
  for (const Value name : itemsOf(fieldOf(root(), "extensionsRequired"))) {
    if (mayBeRequired(name.text())) continue;
    fail(name.location(),
         fmt::format("the model requires the extension {}, which Kiln lacks", name.text()),
         "export it without that");
  }
}

const std::vector<Value>& GltfFile::list(const std::string& name) {
  if (!lists_.contains(name)) lists_.emplace(name, itemsOf(fieldOf(root(), name)));
  return lists_.at(name);
}

Value GltfFile::item(const std::string& name, Value number) {
  const std::vector<Value>& items = list(name);
  if (wholeNumber(number) >= items.size())
    number.reject(
        fmt::format("is {}, but the list {} has only {}", number.describe(), name, items.size()));
  return items[wholeNumber(number)];
}

std::string_view GltfFile::bytesOfBuffer(Value number) {
  const Value buffer = item("buffers", number);
  const auto [known, isNew] = buffers_.try_emplace(wholeNumber(number));
  if (const Value uri = fieldOf(buffer, "uri"); isNew && !uri) {
    if (!binaryChunk_) buffer.reject("has no uri, and the file has no binary chunk");
    known->second = *binaryChunk_;
  } else if (isNew && isDataUri(uri.text())) {
    known->second = bytesOfData(uri);
  } else if (isNew) {
    const std::string path = percentDecoded(uri.text());
    const auto file = context_.tryReadBeside(source_, path, uri.location());
    if (!file)
      fail(uri.location(), fmt::format("cannot find '{}' beside the model", path),
           "keep a .gltf together with its .bin");
    known->second = files_.emplace_back(*file).contents;
  }
  return partOf(known->second, 0, requiredField(buffer, "byteLength"));
}

EmbeddedImage GltfFile::embeddedImage(Value image) {
  if (const Value uri = fieldOf(image, "uri")) return {bytesOfData(uri)};
  const std::string_view bytes =
      bytesOfView(item("bufferViews", requiredField(image, "bufferView")));
  for (const SourceFile& file : files_) {
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(bytes.data()) -
                               reinterpret_cast<std::uintptr_t>(file.contents.data());
    if (offset < file.contents.size())
      return {{bytes, std::make_shared<Contents>(file.contents)}, {{file, offset}}};
  }
  return {std::string(bytes)};
}

Contents GltfFile::bytesOfData(Value uri) {
  auto bytes = bytesOfDataUri(uri.text());
  if (!bytes) uri.reject("is not valid base64");
  return std::move(*bytes);
}

std::string_view GltfFile::bytesOfView(Value view) {
  const auto rangeOf = [&](Value place) {
    return partOf(bytesOfBuffer(requiredField(place, "buffer")),
                  wholeNumber(fieldOf(place, "byteOffset")), requiredField(place, "byteLength"));
  };
  Value coded = extensionIn(view, "EXT_meshopt_compression");
  if (!coded) coded = extensionIn(view, "KHR_meshopt_compression");
  if (!coded) return rangeOf(view);
  const std::string_view range = rangeOf(coded);
  std::string& bytes = decodedViews_[range.data()];
  if (bytes.empty()) bytes = decodeMeshoptView(coded, range);
  return bytes;
}

}  // namespace kiln::pipeline
