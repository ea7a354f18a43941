"""The Conan 2 recipe. The option `shared` adds the shared library of the C API, as the target marrow::c."""

import os
import re

from conan import ConanFile
from conan.tools.build import check_min_cppstd, stdcpp_library
from conan.tools.cmake import CMake, CMakeDeps, CMakeToolchain, cmake_layout
from conan.tools.files import copy, load, rmdir


class Marrow(ConanFile):
    name = "marrow"
    description = "2D skeletal animation for crowds"
    license = "MIT"
    settings = "os", "compiler", "build_type", "arch"
    options = {"shared": [True, False]}
    default_options = {"shared": False}
    # With either value of `shared`, marrow::marrow is static.
    package_type = "library"
    exports_sources = "CMakeLists.txt", "LICENSE", "cmake/*", "include/*", "src/*", "!src/js/*"

    def set_version(self) -> None:
        project = load(self, os.path.join(self.recipe_folder, "CMakeLists.txt"))
        self.version = re.findall(r"project\(marrow VERSION (\S+)", project)[0]

    def requirements(self) -> None:
        self.requires("glm/[>=0.9.9.8 <2]", transitive_headers=True)
        self.requires("highway/[>=1.0.3 <2]", libs=False, visible=False)
        self.requires("nlohmann_json/[>=3.11.2 <4]", visible=False)

    def validate(self) -> None:
        check_min_cppstd(self, 20)

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        for option in "FETCH", "BUILD_PROGRAM", "BUILD_TESTS", "BUILD_EXAMPLES", "BUILD_BENCHMARKS":
            toolchain.cache_variables[f"MARROW_{option}"] = False
        toolchain.cache_variables["MARROW_OPTIMIZE"] = True
        toolchain.generate()
        dependencies = CMakeDeps(self)
        # The names that Highway's own package has.
        dependencies.set_property("highway", "cmake_file_name", "hwy")
        dependencies.set_property("highway::hwy", "cmake_target_name", "hwy::hwy")
        dependencies.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()
        copy(self, "LICENSE", self.source_folder, os.path.join(self.package_folder, "licenses"))
        for folder in "lib/cmake", "lib/pkgconfig", "share":  # Conan writes its own.
            rmdir(self, os.path.join(self.package_folder, folder))

    def package_info(self) -> None:
        self.cpp_info.set_property("cmake_target_name", "marrow::all")
        static = self.cpp_info.components["marrow"]
        static.libs = ["marrow"]
        static.requires = ["glm::glm"] if "glm" in self.dependencies.direct_host else []
        if runtime := stdcpp_library(self):  # For programs in C.
            static.system_libs.append(runtime)
        if self.settings.os in ("Linux", "FreeBSD"):
            static.system_libs += ["m", "pthread"]
        if self.options.shared:
            self.cpp_info.components["c"].libs = ["marrow_c"]
