# find_package(kiln), then target_link_libraries(... kiln::kiln).
get_filename_component(_kiln_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(_kiln_prefix "${_kiln_prefix}/../../.." ABSOLUTE)
if(NOT TARGET kiln::kiln)
  add_library(kiln::kiln SHARED IMPORTED)
  set_target_properties(kiln::kiln PROPERTIES
    IMPORTED_LOCATION "${_kiln_prefix}/lib/@SONAME@"
    IMPORTED_SONAME "@SONAME@"
    INTERFACE_INCLUDE_DIRECTORIES "${_kiln_prefix}/include")
endif()
unset(_kiln_prefix)
