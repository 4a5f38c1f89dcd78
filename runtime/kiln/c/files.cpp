// Files, mounts, packs and hot reload.

#include "kiln/c/files.hpp"

#include "kiln/hot_reload.hpp"
#include "kiln/mounts.hpp"

using namespace kiln;
using namespace kiln::c;

struct kiln_mounts : Mounts {};

struct kiln_hot_reload : HotReload {
  using HotReload::HotReload;

  std::vector<std::string> changes;
  std::vector<const char*> paths;
};

namespace {

// Fills `file` with read(). `hasArguments` is false if the caller has passed a null pointer.
template <typename Read>
kiln_status readInto(kiln_file* file, bool hasArguments, Read read) {
  if (file != nullptr) *file = {};
  if (file == nullptr || !hasArguments) return badArgument();
  Result<File> result = read();
  if (!result) return failed(result.error());
  keepFile(std::move(*result), *file);
  return KILN_OK;
}

template <typename Handle, typename... Arguments>
kiln_status create(Handle** handle, const Arguments&... arguments) {
  if (handle == nullptr) return badArgument();
  *handle = new (std::nothrow) Handle(arguments...);
  return *handle != nullptr ? KILN_OK : failed(KILN_CANNOT_READ, "there is no memory");
}

kiln_pack_entry plainEntry(const PackEntry& entry) {
  return {cText(entry.path), static_cast<std::size_t>(entry.size), entry.isCompressed()};
}

}  // namespace

kiln_status kiln_read_file(const char* path, kiln_file* file) {
  return readInto(file, path != nullptr, [&] { return File::read(path); });
}

kiln_status kiln_map_file(const char* path, kiln_file* file) {
  return readInto(file, path != nullptr, [&] { return File::map(path); });
}

void kiln_free_file(kiln_file* file) {
  if (const File* kept = keptIn<File>(file)) {
    kept->~File();
    *file = {};
  }
}

kiln_status kiln_create_mounts(kiln_mounts** mounts) { return create(mounts); }

void kiln_destroy_mounts(kiln_mounts* mounts) { delete mounts; }

kiln_status kiln_mount_pack(kiln_mounts* mounts, const char* path, kiln_target target) {
  if (mounts == nullptr || path == nullptr || !isTarget(target)) return badArgument();
  const std::optional<Error> error = mounts->addPack(path, static_cast<Target>(target));
  return error ? failed(*error) : KILN_OK;
}

kiln_status kiln_mount_folder(kiln_mounts* mounts, const char* path) {
  if (mounts == nullptr || path == nullptr) return badArgument();
  mounts->addFolder(path);
  return KILN_OK;
}

kiln_status kiln_read_mounted(const kiln_mounts* mounts, const char* path, kiln_file* file) {
  return readInto(file, mounts != nullptr && path != nullptr, [&] { return mounts->read(path); });
}

kiln_status kiln_read_mounted_native(const kiln_mounts* mounts, const char* path, kiln_file* file) {
  return readInto(file, mounts != nullptr && path != nullptr,
                  [&] { return mounts->readNative(path); });
}

kiln_status kiln_view_pack(const void* bytes, size_t size, kiln_target target, kiln_pack* pack) {
  return viewBytes(bytes, size, target, pack, viewPack,
                   [](const PackView& it) { return kiln_pack{it.entryCount}; });
}

kiln_status kiln_get_pack_entry(const kiln_pack* pack, uint32_t number, kiln_pack_entry* entry) {
  return give(withItem(pack, &PackView::entryCount, number), entry,
              [&](const PackView& it) { return plainEntry(it.entry(number)); });
}

kiln_status kiln_find_pack_entry(const kiln_pack* pack, const char* path, kiln_pack_entry* entry) {
  return giveFound(
      keptIn<PackView>(pack), path, entry, [&](const PackView& it) { return it.find(path); },
      plainEntry);
}

kiln_status kiln_unpack(const kiln_pack* pack, const char* path, void* memory, size_t capacity,
                        const void** contents) {
  const PackView* view = keptIn<PackView>(pack);
  if (view == nullptr || path == nullptr || !isArray(memory, capacity) || contents == nullptr)
    return badArgument();
  const std::optional<PackEntry> entry = view->find(path);
  if (!entry) return notFound();
  if (entry->isCompressed() && capacity < entry->size) return shortBuffer();
  const Result<Bytes> bytes = unpack(*entry, {static_cast<std::byte*>(memory), capacity});
  if (!bytes) return failed(bytes.error());
  *contents = bytes->data();
  return KILN_OK;
}

kiln_status kiln_create_hot_reload(const char* folder, kiln_target target,
                                   kiln_hot_reload** reload) {
  if (reload != nullptr) *reload = nullptr;
  return folder != nullptr && isTarget(target) ? create(reload, folder, static_cast<Target>(target))
                                               : badArgument();
}

void kiln_destroy_hot_reload(kiln_hot_reload* reload) { delete reload; }

kiln_status kiln_poll_changes(kiln_hot_reload* reload, const char* const** paths, size_t* count) {
  if (reload == nullptr || paths == nullptr || count == nullptr) return badArgument();
  reload->changes = reload->poll();
  reload->paths.clear();
  for (const std::string& path : reload->changes) reload->paths.push_back(path.c_str());
  *paths = reload->paths.data();
  *count = reload->paths.size();
  return KILN_OK;
}

kiln_status kiln_confirm_changes(kiln_hot_reload* reload) {
  if (reload == nullptr) return badArgument();
  return reload->confirm() ? KILN_OK : failed(KILN_INTERRUPTED, "another build has begun");
}
