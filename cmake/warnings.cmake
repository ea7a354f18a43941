# Every target of the project links `marrow_warnings` privately.
option(MARROW_WERROR "Treat warnings in Marrow's own code as errors" OFF)

add_library(marrow_warnings INTERFACE)
if(MSVC)
  target_compile_options(marrow_warnings INTERFACE /W3 $<$<BOOL:${MARROW_WERROR}>:/WX>)
else()
  target_compile_options(marrow_warnings INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                                                   $<$<BOOL:${MARROW_WERROR}>:-Werror>)
endif()
