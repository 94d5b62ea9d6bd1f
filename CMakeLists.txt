cmake_minimum_required(VERSION 3.25)
project(Lozenge VERSION 0.1.0 DESCRIPTION "A map editor for square, diamond, staggered, hex and Fallout-style grids"
        LANGUAGES CXX)

option(LOZENGE_EDITOR "Build the editor. Without it only Lozenge::geometry is built, which needs no Qt."
       ${PROJECT_IS_TOP_LEVEL})
option(LOZENGE_TESTS "Build the tests and the benchmark." ${PROJECT_IS_TOP_LEVEL})
option(LOZENGE_FUZZ "Build the fuzzer. Needs Clang and a sanitizer." OFF)
option(LOZENGE_STRICT "Treat warnings as errors." OFF)

include(cmake/targets.cmake)
add_subdirectory(core/geometry)

if(LOZENGE_EDITOR)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets Svg)
    find_package(Threads REQUIRED)
    find_package(tl-expected REQUIRED)
    find_package(pugixml REQUIRED)
    find_package(simdjson REQUIRED)
    find_package(ZLIB REQUIRED)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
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
