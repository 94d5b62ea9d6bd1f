cmake_minimum_required(VERSION 4.4)
project(Lozenge VERSION 0.1.0 DESCRIPTION "A map editor for square, diamond, staggered, hex and Fallout-style grids"
        LANGUAGES CXX)

option(LOZENGE_EDITOR "Build the editor. Without it only Lozenge::geometry is built, which needs no Qt."
       ${PROJECT_IS_TOP_LEVEL})
option(LOZENGE_TESTS "Build the tests and the benchmark." ${PROJECT_IS_TOP_LEVEL})
option(LOZENGE_FUZZ "Build the fuzzer. Needs Clang and a sanitizer." OFF)

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(cmake/targets.cmake)
add_subdirectory(core/geometry)

if(LOZENGE_EDITOR)
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
        message(FATAL_ERROR "The editor needs GCC 16 or another compiler with C++23. "
                            "${CMAKE_CXX_COMPILER} is GCC ${CMAKE_CXX_COMPILER_VERSION}.")
    endif()
    set(CMAKE_CXX_STANDARD 23)
    set(CMAKE_CXX_STANDARD_REQUIRED ON)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets Svg)
    find_package(Threads REQUIRED)
    find_package(pugixml REQUIRED)
    find_package(simdjson REQUIRED)
    find_package(ZLIB REQUIRED)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
    pkg_check_modules(git2 REQUIRED IMPORTED_TARGET libgit2)
    pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

    add_subdirectory(core)
    add_subdirectory(widgets)
    add_subdirectory(app)
    if(LOZENGE_TESTS)
        enable_testing()
        add_subdirectory(tests)
    endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/install.cmake)
endif()
