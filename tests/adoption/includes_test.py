"""What may include what."""

import re

from support.programs import SOURCES, ProgramTest


class Includes(ProgramTest):
    def test_a_part_may_include_only_what_it_links(self):
        self.write(
            "CMakeLists.txt",
            f"""cmake_minimum_required(VERSION 3.25)
            project(parts CXX)
            include("{SOURCES}/cmake/includes.cmake")
            include_directories(.)
            add_subdirectory(low)
            add_subdirectory(high)""",
        )
        for part, links in (("low", ""), ("high", "kiln_low")):
            self.write(
                f"{part}/CMakeLists.txt",
                f"add_library(kiln_{part} a.cpp)\ntarget_link_libraries(kiln_{part} PUBLIC {links})\nkiln_check_includes(kiln_{part})",
            )
            self.write(f"{part}/a.hpp", "")
            self.write(f"{part}/a.cpp", '#include "low/a.hpp"\n')
        self.run_program("cmake", "-G", "Ninja", "-B", "build")
        self.run_program("cmake", "--build", "build")
        self.write("low/a.cpp", '#include "high/a.hpp"\n')
        said = self.run_program("cmake", "--build", "build", status=1).stdout
        self.assertIn("includes high/a.hpp, whose part it does not link", " ".join(said.split()))

    def test_the_runtimes_headers_compile_after_those_of_x11_and_of_windows(self):
        names = re.findall(r"kiln/\w+\.hpp", (SOURCES / "runtime/CMakeLists.txt").read_text())
        self.assertIn("kiln/effect.hpp", names)
        for compiler, first in (("g++", "X11/Xlib.h"), ("x86_64-w64-mingw32-g++-posix", "windows.h")):
            self.write("game.cpp", "".join(f"#include <{name}>\n" for name in (first, *names)))
            self.run_program(compiler, "-std=c++20", "-fsyntax-only", "-I", SOURCES / "runtime", "game.cpp")
