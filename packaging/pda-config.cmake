# find_package(pda) gives the targets pda::static, pda::shared and pda::pdac, and the function pda_add_tables.
if(CMAKE_VERSION VERSION_LESS 3.20)
  set(pda_FOUND FALSE)
  set(pda_NOT_FOUND_MESSAGE "Pushdown needs CMake 3.20 or later")
  return()
endif()
cmake_policy(VERSION 3.20)

if(NOT TARGET pda::pdac)
  get_filename_component(_pda_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
  get_filename_component(_pda_prefix "${_pda_prefix}/../../.." ABSOLUTE)
  add_executable(pda::pdac IMPORTED)
  add_library(pda::static STATIC IMPORTED)
  add_library(pda::shared SHARED IMPORTED)
  set_target_properties(pda::pdac PROPERTIES IMPORTED_LOCATION "${_pda_prefix}/bin/pdac")
  set_target_properties(pda::static PROPERTIES
    IMPORTED_LOCATION "${_pda_prefix}/lib/libpda.a" INTERFACE_LINK_LIBRARIES -pthread)
  set_target_properties(pda::shared PROPERTIES IMPORTED_LOCATION "${_pda_prefix}/lib/libpda.so.@VERSION@")
  set_target_properties(pda::static pda::shared PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${_pda_prefix}/include")
  unset(_pda_prefix)
endif()

# pda_add_tables(TARGET FILE.xml [SHARED]): compiles the tables into TARGET, which can then include FILE.h, and links
# libpda. They are generated again when FILE.xml, anything that it includes, or pdac changes.
function(pda_add_tables target file)
  cmake_parse_arguments(PARSE_ARGV 2 given SHARED "" "")
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if(given_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: pda_add_tables(TARGET FILE.xml [SHARED])")
  elseif(NOT "C" IN_LIST languages)
    message(FATAL_ERROR "pda_add_tables: the tables are C, so add C to the languages of project()")
  endif()
  get_filename_component(path "${file}" ABSOLUTE)
  get_filename_component(stem "${file}" NAME_WLE)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_tables")
  add_custom_command(
    OUTPUT "${folder}/${stem}.c" "${folder}/${stem}.h"
    COMMAND pda::pdac gen "${path}" -o "${folder}"
    DEPENDS "${path}" "$<TARGET_FILE:pda::pdac>"
    DEPFILE "${folder}/${stem}.d"
    VERBATIM)
  target_sources(${target} PRIVATE "${folder}/${stem}.c" "${folder}/${stem}.h")
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  target_link_libraries(${target} PUBLIC $<IF:$<BOOL:${given_SHARED}>,pda::shared,pda::static>)
endfunction()
