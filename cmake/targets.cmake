# They are errors only under CMAKE_COMPILE_WARNING_AS_ERROR, which CI sets.
function(lozenge_warnings target)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8)
    else()
        # Picking depends on products being rounded one by one, so they must not be fused.
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wconversion -Wold-style-cast -Wnon-virtual-dtor -Woverloaded-virtual
            -Wno-sign-conversion -Wno-missing-field-initializers -ffp-contract=off
            $<IF:$<CXX_COMPILER_ID:GNU>,-Wshadow=local,-Wshadow>)
        # Qt needs -fPIC, under which GCC would otherwise inline no function that another library could replace.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
        # In a unity build GCC takes each source for a header.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    endif()
endfunction()

# Gives a Qt target every source under the listed folders. In unity builds each folder is one translation unit, so
# that Qt's headers are compiled and linted once a folder; file-local names must be unique within their folder.
function(lozenge_sources target)
    foreach(folder IN LISTS ARGN)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
        target_sources(${target} PRIVATE ${sources})
        foreach(source IN LISTS sources)
            cmake_path(GET source PARENT_PATH group)
            cmake_path(NORMAL_PATH group)
            cmake_path(RELATIVE_PATH group BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
            string(MAKE_C_IDENTIFIER ${group} group)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        endforeach()
    endforeach()
    # Qt 6.4's moc asks whether a signal's argument types are complete before it has seen them all.
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/mocs_compilation.cpp PROPERTIES
        COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-sfinae-incomplete>)
    lozenge_warnings(${target})
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP AUTOGEN_ORIGIN_DEPENDS OFF)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    target_compile_definitions(${target} PRIVATE
        QT_DISABLE_DEPRECATED_BEFORE=0x060400 QT_NO_FOREACH QT_NO_NARROWING_CONVERSIONS_IN_CONNECT)
    if(NOT CMAKE_UNITY_BUILD)
        target_precompile_headers(${target} PRIVATE <QtGui> <algorithm> <functional> <memory> <span> <variant>)
    endif()
endfunction()
