cmake_minimum_required(VERSION 3.22)
project(inquest VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Find a hidden structure by asking a black box few questions")

option(INQUEST_TESTS "Build the tests, benchmarks and examples" OFF)
option(INQUEST_WERROR "Treat warnings as errors" OFF)
set(INQUEST_SANITIZE "" CACHE STRING "A value for -fsanitize=, such as address,undefined")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_FLAGS_RELEASE "-O2") # assertions stay: a wrong result is worse than a stop

# Without _GNU_SOURCE, a call that would tie the code to Linux does not compile.
add_compile_definitions(_XOPEN_SOURCE=700 _DEFAULT_SOURCE _BSD_SOURCE # its name before glibc 2.19
                        GLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_72
                        GLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_72)
add_compile_options(
  -ffp-contract=off # replay needs the same arithmetic on every machine
  -fno-math-errno -fno-semantic-interposition
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wstrict-prototypes
  -Wmissing-prototypes -Wvla -Wwrite-strings -Wundef -Wno-missing-field-initializers
  $<$<BOOL:${INQUEST_WERROR}>:-Werror>)
if(INQUEST_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=${INQUEST_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${INQUEST_SANITIZE})
endif()

include(GNUInstallDirs)
include(cmake/dependencies.cmake)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/cli/")
add_library(inquest_objects OBJECT ${library_sources})
target_include_directories(inquest_objects PUBLIC include src)
target_link_libraries(inquest_objects PUBLIC ${dependencies})
set_source_files_properties(src/base/status.c PROPERTIES
                            COMPILE_DEFINITIONS INQ_VERSION="${PROJECT_VERSION}")

include(cmake/page.cmake)
inquest_embed_page(generated/page.inc)
set_source_files_properties(src/page/page.c PROPERTIES
                            INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/generated)

add_library(inquest_static STATIC)
target_link_libraries(inquest_static PUBLIC inquest_objects)

add_library(inquest_shared SHARED $<TARGET_OBJECTS:inquest_objects>)
target_link_libraries(inquest_shared PRIVATE ${dependencies})
set_target_properties(inquest_shared PROPERTIES OUTPUT_NAME inquest EXPORT_NAME inquest
                      VERSION ${PROJECT_VERSION} SOVERSION 0)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(inquest ${cli_sources})
target_link_libraries(inquest PRIVATE inquest_static PkgConfig::POPT)

if(INQUEST_TESTS OR SKBUILD)
  find_program(Python_EXECUTABLE python3 HINTS /usr/bin REQUIRED) # it sees the system's packages
  add_subdirectory(python)
endif()
if(SKBUILD)
  install(TARGETS inquest DESTINATION inquest/bin COMPONENT python EXCLUDE_FROM_ALL)
else()
  include(cmake/install.cmake)
endif()
if(INQUEST_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
