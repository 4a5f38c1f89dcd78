// A Collada file is XML whose elements refer to each other by their ids. Data meets this folder's
// files in this order:
//
//   collada_file.hpp     the XML, and the arrays of numbers in it
//   collada_reader.cpp   the nodes and their instances, with collada_transform.hpp
//   collada_mesh.hpp     a geometry's triangles, and collada_controller.hpp its skin and morphs
//   collada_material.hpp a material and its effect
//   collada_attachments.hpp and collada_animation.hpp
#pragma once

#include <map>
#include <unordered_map>

#include <pugixml.hpp>

#include "pipeline/base/sources/source_file.hpp"
#include "pipeline/builders/model/vectors.hpp"

namespace kiln::pipeline {

using XmlElement = pugi::xml_node;

inline std::string_view attributeOf(XmlElement element, const char* name) {
  return element.attribute(name).value();
}
inline bool isNamed(XmlElement element, std::string_view name) { return element.name() == name; }
// Returns an element's name attribute, or its id if it has none.
std::string nameOrIdOf(XmlElement element);

// A <source>: rows of numbers, as its accessor picks them out of an array.
struct ColladaRows {
  std::vector<double> numbers;
  std::size_t width = 0;

  std::size_t count() const { return width == 0 ? 0 : numbers.size() / width; }
  std::span<const double> operator[](std::size_t row) const {
    return std::span(numbers).subspan(row * width, width);
  }
};

class ColladaFile {
 public:
  explicit ColladaFile(SourceFile file);

  XmlElement root() const { return document_.child("COLLADA"); }
  Location start() const { return file_.start(); }
  Location locate(XmlElement element) const;
  // Fails with "<name> complaint" at the element.
  [[noreturn]] void reject(XmlElement element, std::string_view complaint) const;

  // Finds the element that "#id" or "id" names. It is empty if there is none. Exporters give one id
  // to elements of different names, so `names` says, between spaces, which are meant.
  XmlElement find(std::string_view url, std::string_view names) const;
  // Likewise for the url in an attribute, but it fails if there is no such element.
  XmlElement follow(XmlElement element, const char* attribute, std::string_view names) const;

  // Returns the name and version of the program that wrote the file.
  std::string_view authoringTool() const {
    return root().child("asset").child("contributor").child_value("authoring_tool");
  }
  // Blender writes a mesh's shape keys as a <morph> that no node uses. This returns it, if the
  // geometry has one.
  XmlElement strayMorphOf(XmlElement geometry) const {
    return strayMorphs_.contains(geometry) ? strayMorphs_.at(geometry) : XmlElement();
  }

  // Returns the place of an <image> among all of the file's.
  std::size_t numberOfImage(XmlElement image) const { return imageNumbers_.at(image); }

  // A word that is no number, such as "-1.#IND", comes back as NaN.
  std::vector<double> numbersIn(XmlElement element) const;
  std::vector<std::uint32_t> indicesIn(XmlElement element) const;
  // Fails unless the element has this many numbers, and all are finite.
  std::vector<double> numbersIn(XmlElement element, std::size_t count) const;
  // Returns the source that an <input> names. It fails if the rows have fewer than `leastWidth`
  // numbers.
  const ColladaRows& rowsOf(XmlElement input, std::size_t leastWidth);
  // Returns the words of a source that holds names or ids.
  std::vector<std::string_view> wordsOf(XmlElement input) const;

 private:
  ColladaRows readRows(XmlElement source) const;

  SourceFile file_;
  LineIndex lines_{file_};
  pugi::xml_document document_;
  std::unordered_multimap<std::string_view, XmlElement> byId_;
  std::map<XmlElement, std::size_t> imageNumbers_;
  std::map<XmlElement, ColladaRows> sources_;
  std::map<XmlElement, XmlElement> strayMorphs_;
};

// Collada writes a matrix row by row.
inline Transform transformOfRows(std::span<const double> numbers) {
  return glm::transpose(glm::make_mat4(numbers.data()));
}

}  // namespace kiln::pipeline
