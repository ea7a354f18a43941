include(CMakeFindDependencyMacro)
if(NOT TARGET glm::glm) # An engine may have its own.
  find_dependency(glm)
endif()
find_dependency(Threads)

include(${CMAKE_CURRENT_LIST_DIR}/marrow-targets.cmake)
