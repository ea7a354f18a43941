"""Builds the minimal example and the C example against the package, and runs them."""

import os

from conan import ConanFile
from conan.tools.cmake import CMake, cmake_layout


class Test(ConanFile):
    settings = "os", "compiler", "build_type", "arch"
    generators = "CMakeDeps", "CMakeToolchain"

    def requirements(self):
        self.requires(self.tested_reference_str)

    def layout(self):
        cmake_layout(self)

    def build(self):
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def test(self):
        hero = os.path.join(self.recipe_folder, "../../examples/assets/hero")
        for program in "from_cpp", "from_c":
            self.run(f'{os.path.join(self.cpp.build.bindir, program)} "{hero}.json" "{hero}.atlas"', env="conanrun")
