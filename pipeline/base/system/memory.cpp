#include "pipeline/base/system/memory.hpp"

#include <memory>
#include <thread>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

#include "kiln/internal/file_handle.hpp"
#include "pipeline/base/system/parallel.hpp"

namespace kiln::pipeline {

std::optional<Contents> mapLargeFile([[maybe_unused]] int descriptor,
                                     [[maybe_unused]] std::size_t size) {
#ifdef __linux__
  constexpr std::size_t large = std::size_t{16} << 20;
  // The rest of the last page reads as zeros, which gives the closing NUL if there is a rest.
  if (size < large || size % static_cast<std::size_t>(::getpagesize()) == 0) return std::nullopt;
  void* start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, 0);
  if (start != MAP_FAILED) {
    return Contents({static_cast<const char*>(start), size},
                    std::shared_ptr<void>(start, [size](void* mapped) { ::munmap(mapped, size); }));
  }
#endif
  return std::nullopt;
}

void adviseHugePages(void* start, std::size_t size) { FileHandle::adviseHugePages(start, size); }

// The thread needs no owner: on memory that has been freed the call does no harm.
void fetchPagesInBackground([[maybe_unused]] void* start, [[maybe_unused]] std::size_t size) {
#ifdef __linux__
  constexpr std::size_t hugePage = std::size_t{2} << 20;
  if (std::align(hugePage, hugePage, start, size) != nullptr && allowedThreads() > 1)
    std::thread(::madvise, start, size - size % hugePage, MADV_POPULATE_WRITE).detach();
#endif
}

}  // namespace kiln::pipeline
