# cmake -B build/cmake && cmake --build build/cmake && ctest --test-dir build/cmake
cmake_minimum_required(VERSION 3.20)
project(game C)

# .pdac links to the pdac that made this folder. Without it, CMake looks in its usual places.
get_filename_component(pdac .pdac REALPATH)
get_filename_component(prefix "${pdac}/../.." ABSOLUTE)
find_package(pda REQUIRED HINTS "${prefix}")

add_executable(game main.c)
pda_add_tables(game rules.xml)

enable_testing()
add_test(NAME scenarios COMMAND pda::pdac test "${CMAKE_CURRENT_SOURCE_DIR}")
