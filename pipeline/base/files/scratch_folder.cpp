#include "pipeline/base/files/scratch_folder.hpp"

#include "pipeline/base/files/disk.hpp"
#include "pipeline/base/files/open_file.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/system/system.hpp"

namespace kiln::pipeline {

ScratchFolder::ScratchFolder() {
  std::string parent(4096, '\0');
  std::size_t size = parent.size();
  if (uv_os_tmpdir(parent.data(), &size) != 0) fail({}, "cannot find a folder for temporary files");
  const std::string pattern = joinPath(fromHostPath(parent.erase(size)), "kiln-XXXXXX");
  const FileCall call(uv_fs_mkdtemp, pattern.c_str());
  call.orFail("make", pattern);
  path_ = fromHostPath(call.request.path);
}

ScratchFolder::~ScratchFolder() {
  try {
    systemDisk().removeTree(path_);
  } catch (const Failure&) {
    // The system clears its temporary files.
  }
}

}  // namespace kiln::pipeline
