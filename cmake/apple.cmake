# Marrow allocates through std::pmr, which Apple's C++ library has only from these releases on.
set(oldest_Darwin 14)
set(oldest_iOS 17)
set(oldest_tvOS 17)
set(oldest_watchOS 10)
set(oldest "${oldest_${CMAKE_SYSTEM_NAME}}")
if(oldest AND CMAKE_OSX_DEPLOYMENT_TARGET AND CMAKE_OSX_DEPLOYMENT_TARGET VERSION_LESS oldest)
  message(FATAL_ERROR "Marrow needs std::pmr, which came with macOS 14 and iOS 17. "
                      "Raise CMAKE_OSX_DEPLOYMENT_TARGET from ${CMAKE_OSX_DEPLOYMENT_TARGET} to ${oldest}.")
endif()
