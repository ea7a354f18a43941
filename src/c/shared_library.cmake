# `marrow::c` is a shared library that exports the C API and nothing else. `marrow::marrow` stays static whatever
# BUILD_SHARED_LIBS says, since its C++ types depend on the compiler and its settings.
include(${CMAKE_CURRENT_LIST_DIR}/functions.cmake)

# The C API is compiled again, since a game may have hidden the static library's symbols.
set(sources "")
marrow_add_sources(c ${c_api})
add_library(marrow_c SHARED ${sources})
add_library(marrow::c ALIAS marrow_c)
target_include_directories(marrow_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(marrow_c PRIVATE marrow marrow_internal)
set_target_properties(marrow_c PROPERTIES EXPORT_NAME c CXX_VISIBILITY_PRESET default VERSION ${PROJECT_VERSION}
                                          SOVERSION ${PROJECT_VERSION_MAJOR} EXPORT_COMPILE_COMMANDS OFF)
if(NOT BUILD_SHARED_LIBS)
  set_target_properties(marrow_c PROPERTIES EXCLUDE_FROM_ALL ON) # The examples and the tests still use it.
endif()

if(WIN32)
  list(JOIN functions "\n" lines)
  file(CONFIGURE OUTPUT marrow_c.def CONTENT "EXPORTS\n${lines}\n")
  target_sources(marrow_c PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/marrow_c.def)
  set_target_properties(marrow_c PROPERTIES PREFIX "")
  if(MINGW)
    target_link_options(marrow_c PRIVATE -static) # Or else it would need MinGW's own DLLs beside it.
  endif()
elseif(APPLE)
  target_link_options(marrow_c PRIVATE LINKER:-exported_symbol,_marrow_*)
else()
  file(CONFIGURE OUTPUT marrow_c.map CONTENT "{ global: ${functions}; local: *; };\n")
  target_link_options(marrow_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/marrow_c.map)
endif()
