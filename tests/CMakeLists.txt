# Each tests/AREA/test_NAME.c is a program, AREA_NAME, and so is each bench/AREA/NAME.c, as
# bench_AREA_NAME. The other C files of tests/ are their shared helpers.

pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB_RECURSE helpers CONFIGURE_DEPENDS *.c)
list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$|/fuzz/driver/|/support/heap\\.c$")
add_library(test_helpers STATIC ${helpers})
target_include_directories(test_helpers PUBLIC .)
target_link_libraries(test_helpers PUBLIC inquest_static PkgConfig::CMOCKA)

set_source_files_properties(fuzz/targets.c oracle/test_values.c PROPERTIES
                            COMPILE_DEFINITIONS _GNU_SOURCE) # for memfd_create()

# An object, not an archive's member, so that it takes the place of the library's allocator.
add_library(test_heap OBJECT support/heap.c)
target_link_libraries(test_heap PUBLIC test_helpers)

file(GLOB programs CONFIGURE_DEPENDS */test_*.c ../bench/*/*.c)
foreach(source IN LISTS programs)
  string(REGEX REPLACE ".*/([^/]*)/(test_)?([^/]*)\\.c" "\\1_\\3" name ${source})
  if(source MATCHES "/test_[^/]*$")
    add_test(NAME ${name} COMMAND ${name})
  else()
    set(name bench_${name})
  endif()
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_heap)
endforeach()
if(INQUEST_SANITIZE) # which pads every frame
  target_compile_definitions(tree_likelihood_threads PRIVATE STACK_BYTES=8388608)
endif()

# The learner that docs/architecture.md shows is the one that query_example tests.
set(page ${PROJECT_SOURCE_DIR}/docs/architecture.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
string(REGEX REPLACE ".*```c\n([^`]*)```.*" "\\1" learner "${text}")
file(CONFIGURE OUTPUT generated/example_learner.inc CONTENT "${learner}" @ONLY)
target_include_directories(query_example PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

# The examples in C see only the public headers and the shared library.
function(test_example folder name expected)
  add_executable(example_${name} ../examples/${folder}/${name}.c)
  target_include_directories(example_${name} PRIVATE ../include)
  target_link_libraries(example_${name} PRIVATE inquest_shared)
  add_test(NAME example_${name} COMMAND example_${name} ${ARGN})
  set_tests_properties(example_${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
endfunction()
test_example(c conflicts "^plugin-99\nplugin-17\tplugin-256\nafter [0-9]+ runs\n$")
test_example(c tree "\\((a:[0-9.]+,b|b:[0-9.]+,a|c:[0-9.]+,d|d:[0-9.]+,c):[0-9.]+\\)"
             ${CMAKE_CURRENT_SOURCE_DIR}/run/small.fasta)
test_example(c clusters "b.,1,2\n.c.,1,2\n.a.,2,1\n.*allele profiles of 4 loci"
             ${CMAKE_CURRENT_SOURCE_DIR}/run/small-profiles.tsv 1)
test_example(c-runner flaky "^plugin-99\nplugin-17\tplugin-256\n2 conflicts.*[0-9]+ questions.* checked")

target_compile_definitions(fuzz_cases PRIVATE CASES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/cases")
if(INQUEST_SANITIZE MATCHES fuzzer)
  add_executable(fuzz fuzz/driver/libfuzzer.c)
  target_link_libraries(fuzz PRIVATE test_heap -fsanitize=fuzzer)
endif()

# The user's own pytest plugins and settings are kept out, also from the pytest that a test starts.
set(environment
    INQUEST=$<TARGET_FILE:inquest> PYTHONPATH=${PROJECT_BINARY_DIR}/python
    INQUEST_SANITIZE=${INQUEST_SANITIZE}
    PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 PYTEST_PLUGINS= PYTEST_ADDOPTS=)
file(GLOB scripts CONFIGURE_DEPENDS */test_*.py)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE ".*/([^/]*)/test_([^/]*)\\.py" "\\1_\\2.py" name ${script})
  add_test(NAME ${name} COMMAND ${Python_EXECUTABLE} -B -m pytest ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
