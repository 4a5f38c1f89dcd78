// A project is shared between Linux, Windows and macOS, which disagree on when two names are the
// same and on which names can exist. Kiln takes the strictest view on every host.
#pragma once

#include <string>
#include <string_view>
namespace kiln::pipeline {

// In Unicode's form NFC, where é is one code point. macOS often spells it as two. Text that is not
// UTF-8 comes back as it is.
std::string composed(std::string_view path);

// Equal for all spellings of a path that some file system takes for one file: it has no letter case
// and one normal form.
std::string nameKeyOf(std::string_view path);
bool isSameName(std::string_view a, std::string_view b);

bool isAscii(std::string_view text);
bool isUtf8(std::string_view text);

// Why Windows or macOS cannot hold a file at this path; empty if both can.
std::string whyNotPortable(std::string_view path);

// Whether a file manager or an editor leaves files of this name about, such as Thumbs.db and
// a.png~.
bool isClutter(std::string_view name);

}  // namespace kiln::pipeline
