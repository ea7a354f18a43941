# Sets `functions` to the names of all the functions that marrow.h declares.
set(header ${PROJECT_SOURCE_DIR}/include/marrow/marrow.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(STRINGS ${header} functions REGEX "^[a-z].* marrow_[a-z_]+\\(")
list(TRANSFORM functions REPLACE "^[^(]* (marrow_[a-z_]+)\\(.*" "\\1")
list(FILTER functions INCLUDE REGEX "^marrow_[a-z_]+$")
