find_package(Qt6 REQUIRED COMPONENTS Test)

add_library(lozenge_test_support STATIC)
lozenge_sources(lozenge_test_support support)
target_link_libraries(lozenge_test_support PUBLIC lozenge_core Qt6::Test)
target_compile_definitions(lozenge_test_support PRIVATE
    LOZENGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LOZENGE_PROGRAM_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

function(lozenge_test_program name folder)
    add_executable(${name} ${folder}/main.cpp)
    lozenge_sources(${name} ${folder})
    target_link_libraries(${name} PRIVATE lozenge_test_support ${ARGN})
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    # Their own code needs no speed, and compiles in half the time without it.
    target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Og>)
    add_test(NAME ${folder} COMMAND ${name})
endfunction()

lozenge_test_program(lozenge-core-tests core)
lozenge_test_program(lozenge-app-tests app lozenge_app)
add_dependencies(lozenge-app-tests lozenge)
add_test(NAME pixel-ratio-2 COMMAND lozenge-app-tests CanvasInputTest)
set_tests_properties(pixel-ratio-2 PROPERTIES ENVIRONMENT QT_SCALE_FACTOR=2)

if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
    add_test(NAME threads-snapshots COMMAND lozenge-core-tests MapValuesTest)
    add_test(NAME threads-jobs COMMAND lozenge-core-tests RasterTest)
    add_test(NAME threads-frames COMMAND lozenge-core-tests ViewPainterTest)
    add_test(NAME threads-index COMMAND lozenge-core-tests LookingTest aCrowdIsFoundInDrawOrder)
    add_test(NAME threads-images COMMAND lozenge-core-tests TiledReadingTest largeImagesAreReadSideBySide)
    add_test(NAME threads-png COMMAND lozenge-core-tests PngExportTest)
    add_test(NAME threads-files COMMAND lozenge-app-tests FileCommandsTest)
endif()

add_subdirectory(fuzz)

add_test(NAME geometry-example COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
    -DCOMPILER=${CMAKE_CXX_COMPILER} -DFLAGS=${CMAKE_CXX_FLAGS} -DGENERATOR=${CMAKE_GENERATOR}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/geometry_example.cmake)

add_executable(lozenge-bench bench/main.cpp app/window_fixture.cpp)
lozenge_sources(lozenge-bench bench)
target_link_libraries(lozenge-bench PRIVATE lozenge_test_support lozenge_app)
add_dependencies(lozenge-bench lozenge)
