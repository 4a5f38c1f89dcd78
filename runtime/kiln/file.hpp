#pragma once

#include <concepts>
#include <memory>

#include "kiln/format.hpp"
#include "kiln/result.hpp"

namespace kiln {

// A whole file in memory, aligned to 16 bytes. Its bytes stay where they are when it is moved.
class File {
 public:
  // `path` is UTF-8.
  static Result<File> read(const char* path);

  // The system reads only the parts that are used. While this lives, the file may be replaced but
  // not rewritten.
  static Result<File> map(const char* path);
  // The bytes stay the caller's.
  static File borrow(Bytes bytes);
  // Allocates memory for a decoder to fill.
  static Result<File> blank(std::size_t size);

  Bytes bytes() const { return {data_, size_}; }
  // The memory of a blank file, for writing.
  std::span<std::byte> room() { return {data_, size_}; }

 private:
  File() = default;

  struct Unmap {
    void operator()(std::byte* start) const;
    std::size_t size;
  };

  std::unique_ptr<std::byte[]> allocation_;
  std::unique_ptr<std::byte, Unmap> mapping_;
  std::byte* data_ = nullptr;
  std::size_t size_ = 0;
};

// A view together with the file that it points into.
template <typename View>
struct Loaded : View {
  File file;

  const View& view() const { return *this; }
};

// Testing this makes the compiler complete Result<View>. Without that, Clang declares a view
// function whose address is taken with a wrong signature, and in WebAssembly the call then traps.
template <typename View>
concept Loadable = std::destructible<Result<View>>;

// Checks a file with one of the view functions, and keeps it with the view.
template <Loadable View, typename... Parameters, typename... Arguments>
Result<Loaded<View>> load(Result<File> file, Result<View> (*view)(Bytes, Parameters...),
                          const Arguments&... arguments) {
  if (!file) return file.error();
  const auto checked = view(file->bytes(), arguments...);
  if (!checked) return checked.error();
  return Loaded<View>{*checked, std::move(*file)};
}

//   auto mesh = kiln::load("data/meshes/helix.kmesh", kiln::viewMesh, kiln::Target::OpenGl);
template <Loadable View, typename... Parameters, typename... Arguments>
Result<Loaded<View>> load(const char* path, Result<View> (*view)(Bytes, Parameters...),
                          const Arguments&... arguments) {
  return load(File::read(path), view, arguments...);
}

}  // namespace kiln
