[settings]
compiler.cppstd=20

[platform_requires]
glm/0.9.9.8
highway/1.0.3
nlohmann_json/3.11.2

[conf]
tools.cmake.cmaketoolchain:generator=Ninja
