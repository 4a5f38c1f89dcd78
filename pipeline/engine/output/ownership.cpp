#include "pipeline/engine/output/ownership.hpp"

#include <fmt/format.h>

#include "kiln/pack.hpp"
#include "pipeline/base/hash.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/system/system.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::string_view receiptTitle = "kiln cook may replace this file while its hash is\n";

const OwnKind receiptKind{"a receipt",
                          [](std::string_view text) { return text.starts_with(receiptTitle); }};

std::string receiptPathOf(const std::string& path) {
  return joinPath(folderOf(path), fmt::format(".{}.kiln", fileNameOf(path)));
}

std::string receiptLineFor(Hash hash) {
  return fmt::format("{:016x}{:016x}\n", hash.high, hash.low);
}

bool hasReceipt(const std::string& path, Hash contents, Disk& disk) {
  const std::string receipt = receiptPathOf(path);
  return isOwnFile(receipt, receiptKind, disk) &&
         disk.read(receipt).find(receiptLineFor(contents)) != std::string_view::npos;
}

std::string temporaryPathBeside(const std::string& path) {
  return joinPath(folderOf(path), fmt::format(".kiln-temporary-file-{}", processId()));
}

}  // namespace

const OwnKind packKind{"a pack", [](std::string_view start) { return start == textOf(packMagic); },
                       sizeof(packMagic)};

const OwnKind reportKind{"a report",
                         [](std::string_view start) {
                           return start.find("<title>Kiln report") != std::string_view::npos;
                         },
                         1024};

void failNotOwn(std::string_view path, std::string_view what) {
  fail({}, fmt::format("'{}' is not {} that Kiln wrote, so it stays", path, what),
       "move or delete it, or choose another output");
}

bool isOwnFile(const std::string& path, const OwnKind& kind, Disk& disk) {
  if (!disk.is(FileKind::File, path) || disk.readLink(path)) return false;
  return kind.recognises(kind.bytesNeeded == 0
                             ? disk.read(path)
                             : Contents(disk.readRange(path, 0, kind.bytesNeeded)));
}

void requireReplaceable(const std::string& path, const OwnKind& kind, Disk& disk) {
  if ((disk.status(path) || disk.readLink(path)) && !isOwnFile(path, kind, disk))
    failNotOwn(path, kind.name);
}

bool removeOwnFile(const std::string& path, const OwnKind& kind, Disk& disk) {
  if (!isOwnFile(path, kind, disk)) return false;
  disk.removeFile(path);
  return true;
}

NamedOutput::NamedOutput(const std::string& path, std::string_view bytes, const OwnKind& kind,
                         std::string copiedFile)
    : path_(path), bytes_(bytes), copiedFile_(std::move(copiedFile)) {
  Disk& disk = systemDisk();
  const auto status = disk.status(path);
  if (status ? status->kind == FileKind::Folder : disk.readLink(path).has_value())
    failNotOwn(path, kind.name);
  isDevice_ = status && status->kind != FileKind::File;
  if (isDevice_) return;

  if (status) path_ = disk.realPath(path);
  const std::uint64_t oldSize = status ? status->stamp.size : 0;
  const Hash old = status ? disk.hashOfFile(path_) : hashOf({});
  const Hash fresh = copiedFile_.empty() ? hashOf(bytes) : disk.hashOfFile(copiedFile_);
  isUnchanged_ = status && old == fresh;
  if (oldSize > 0 && !isUnchanged_ && !hasReceipt(path_, old, disk) &&
      (oldSize > maxFileSize || !kind.recognises(disk.read(path_))))
    failNotOwn(path, kind.name);
  if (copiedFile_.empty() && (bytes.empty() || kind.recognises(bytes))) return;
  requireReplaceable(receiptPathOf(path_), receiptKind, disk);
  // The receipt is written first and covers the old bytes too, in case Kiln is killed in between.
  receipt_ = std::string(receiptTitle) + receiptLineFor(fresh) + receiptLineFor(old);
}

void NamedOutput::write() const {
  Disk& disk = systemDisk();
  if (isDevice_)
    return copiedFile_.empty() ? disk.write(path_, bytes_) : disk.copy(copiedFile_, path_);
  disk.makeFolders(std::string(folderOf(path_)));
  const std::string temporary = temporaryPathBeside(path_);
  if (!receipt_.empty()) disk.replace(receiptPathOf(path_), temporary, receipt_);
  if (copiedFile_.empty()) return disk.replace(path_, temporary, bytes_);
  try {
    disk.copy(copiedFile_, temporary);
    disk.rename(temporary, path_);
  } catch (const Failure&) {
    disk.removeFile(temporary);
    throw;
  }
}

}  // namespace kiln::pipeline
