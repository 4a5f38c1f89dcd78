// An Ogg file is pages with checksums, and the pages hold packets. The first packets are headers.
#pragma once

#include <span>

#include "pipeline/base/sources/source_file.hpp"

namespace kiln::pipeline {

struct OggStream {
  Contents whole;  // It leaves out anything after the last page.
  std::vector<std::string> tags;
  // These two headers are empty unless the stream is Vorbis whose audio starts on a page of its
  // own.
  std::string vorbisIdentity;
  std::string vorbisSetup;
  std::vector<std::string_view> audioPages;  // They are parts of `whole`.
};

// Fails unless the file is one stream with every page intact. A decoder would skip a bad page.
OggStream readOggStream(const SourceFile& file);

// Returns the "KEY=VALUE" texts in a list of comments, as Vorbis, Opus and FLAC store it.
std::vector<std::string> vorbisCommentsIn(std::string_view bytes);

}  // namespace kiln::pipeline
