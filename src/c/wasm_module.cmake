# `marrow_wasm` is the C API as a WebAssembly module that needs none of Emscripten's JavaScript. src/js loads it.
include(${CMAKE_CURRENT_LIST_DIR}/functions.cmake)

# It is downloaded, so the preset compiles for size. What a frame spends its time in would be too slow that way.
# Only loaders recover from an exception, so other code need not clean up after one.
foreach(source IN LISTS sources)
  get_source_file_property(options ${source} COMPILE_OPTIONS)
  string(REPLACE ${CMAKE_CURRENT_BINARY_DIR}/ "" folder ${source})
  string(REGEX MATCH "^[a-z]+" folder ${folder})
  if(folder MATCHES "^(animate|draw|pose|scene|slots)$")
    list(APPEND options -O3)
  elseif(folder STREQUAL world)
    list(APPEND options -Os)
  endif()
  if(NOT folder MATCHES "^(base|compile|format|jobs|rig)$")
    list(TRANSFORM options REPLACE ${marrow_exceptions} -fignore-exceptions)
  endif()
  set_property(SOURCE ${source} PROPERTY COMPILE_OPTIONS ${options})
endforeach()
target_compile_options(marrow PRIVATE -flto)

# The C API is compiled again, since without paths it needs no streams or locales.
set(sources "")
marrow_add_sources(c ${c_api})
add_executable(marrow_wasm ${sources})
target_compile_definitions(marrow_wasm PRIVATE MARROW_NO_FILES)
target_compile_options(marrow_wasm PRIVATE -flto)
target_link_libraries(marrow_wasm PRIVATE $<LINK_ONLY:marrow> marrow_internal glm::glm)
target_include_directories(marrow_wasm PRIVATE ${PROJECT_SOURCE_DIR}/include)
set_target_properties(marrow_wasm PROPERTIES OUTPUT_NAME module SUFFIX .wasm)

list(APPEND functions malloc free)
list(TRANSFORM functions PREPEND _)
list(JOIN functions , functions)
target_link_options(marrow_wasm PRIVATE --no-entry -sSTANDALONE_WASM -sEXPORTED_FUNCTIONS=${functions}
                                        -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=1MB -sSTACK_SIZE=256KB -Wl,--stack-first)
