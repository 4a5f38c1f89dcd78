// This folder is kiln.h, as a thin layer over the C++ views. A C struct has some plain members, and
// keeps the C++ view in its member `internal`. Each function checks its arguments, since the C++
// one only asserts them, and then converts the result.
#pragma once

#include <functional>
#include <new>

#include "kiln/container.hpp"
#include "kiln/kiln.h"

namespace kiln::c {

// Each of these keeps the cause for kiln_last_error, and returns the status.
kiln_status failed(const Error& error);
kiln_status failed(kiln_status status, const char* cause);

inline kiln_status badArgument() {
  return failed(KILN_BAD_ARGUMENT,
                "a pointer is null, a view is not filled, or a number is out of range");
}
inline kiln_status shortBuffer() { return failed(KILN_SHORT_BUFFER, "an array is too short"); }
inline kiln_status notFound() {
  return failed(KILN_NOT_FOUND, "there is no such name or character");
}

inline bool isTarget(kiln_target target) {
  return target >= KILN_TARGET_OPENGL && target <= KILN_TARGET_VULKAN;
}
static_assert(static_cast<int>(allTargets.back()) == KILN_TARGET_VULKAN);

inline bool isArray(const void* first, std::size_t count) { return first != nullptr || count == 0; }
inline Bytes spanOfBytes(const void* bytes, std::size_t size) {
  return {static_cast<const std::byte*>(bytes), size};
}
// Every text of a view has a NUL after it, but an empty one may point nowhere.
inline const char* cText(std::string_view text) { return text.empty() ? "" : text.data(); }

template <typename Enum>
constexpr std::uint8_t numberOf(Enum value) {
  return static_cast<std::uint8_t>(value);
}

// Returns a C array as one of the C++ type that has the same bytes.
template <typename Native, typename Plain>
std::span<Native> spanAs(Plain* first, std::size_t count) {
  static_assert(sizeof(Native) == sizeof(Plain));
  return {reinterpret_cast<Native*>(first), count};
}

// The first word of `internal` has this while the rest holds an object. So a struct that is zeroed
// is refused, and so is nearly any that was never filled, or was filled as another type.
template <typename Native>
inline constexpr std::uint64_t stampOf = 0x4E4C494B'00000000 + sizeof(Native);

template <typename Native, typename Plain>
void keep(Native native, Plain& plain) {
  static_assert(sizeof(Native) + 8 <= sizeof(plain.internal) && alignof(Native) <= alignof(Plain));
  plain.internal[0] = stampOf<Native>;
  new (&plain.internal[1]) Native(std::move(native));
}

// Returns null unless the struct holds such an object.
template <typename Native, typename Plain>
const Native* keptIn(const Plain* plain) {
  if (plain == nullptr || plain->internal[0] != stampOf<Native>) return nullptr;
  return std::launder(reinterpret_cast<const Native*>(&plain->internal[1]));
}

// Fills a C view with convert(view), and keeps the C++ view in it if it has room for one.
template <typename View, typename Plain, typename Convert>
kiln_status fillView(const Result<View>& view, Plain& plain, Convert convert) {
  if (!view) return failed(view.error());
  plain = convert(*view);
  if constexpr (requires { plain.internal; }) keep(*view, plain);
  return KILN_OK;
}

// This is all of a function that views a file. It passes view(bytes) to fillView.
template <typename Plain, typename View, typename Convert>
kiln_status viewBytes(const void* bytes, std::size_t size, Plain* plain, View view,
                      Convert convert) {
  if (plain != nullptr) *plain = {};
  if (plain == nullptr || !isArray(bytes, size)) return badArgument();
  return fillView(view(spanOfBytes(bytes, size)), *plain, convert);
}

template <typename Plain, typename View, typename Convert>
kiln_status viewBytes(const void* bytes, std::size_t size, kiln_target target, Plain* plain,
                      Result<View> (*view)(Bytes, Target), Convert convert) {
  if (plain != nullptr && !isTarget(target)) *plain = {};
  if (!isTarget(target)) return badArgument();
  return viewBytes(
      bytes, size, plain, [&](Bytes file) { return view(file, static_cast<Target>(target)); },
      convert);
}

// Returns the view, or null if it is not filled or `number` is not below its member `count`.
template <typename View, typename Plain>
const View* withItem(const Plain* plain, std::uint32_t View::*count, std::uint32_t number) {
  const View* view = keptIn<View>(plain);
  return view != nullptr && number < view->*count ? view : nullptr;
}

// Writes get(*view) to `item`. Either pointer may be null, which is the caller's mistake.
template <typename View, typename Item, typename Get>
kiln_status give(const View* view, Item* item, Get get) {
  if (view == nullptr || item == nullptr) return badArgument();
  *item = get(*view);
  return KILN_OK;
}

// Does the same with find(*view), which returns an optional.
template <typename View, typename Item, typename Find, typename Convert = std::identity>
kiln_status giveFound(const View* view, const void* key, Item* item, Find find,
                      Convert convert = {}) {
  if (view == nullptr || key == nullptr || item == nullptr) return badArgument();
  const auto found = find(*view);
  if (!found) return notFound();
  *item = convert(*found);
  return KILN_OK;
}

}  // namespace kiln::c
