# Finds the libraries, and names all that are missing at once.
find_package(Threads REQUIRED)
find_package(PkgConfig)
set(missing "")

# Usage: need_module(VARIABLE PKG_CONFIG_NAME DEBIAN_PACKAGE)
macro(need_module name module package)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(${name} QUIET IMPORTED_TARGET ${module})
  endif()
  if(NOT ${name}_FOUND)
    list(APPEND missing ${package})
  endif()
endmacro()

# The same for a library without a pkg-config file.
macro(need_library name library header package)
  find_library(${name}_LIBRARY ${library})
  find_path(${name}_INCLUDE_DIR ${header})
  if(NOT ${name}_LIBRARY OR NOT ${name}_INCLUDE_DIR)
    list(APPEND missing ${package})
  endif()
endmacro()

if(NOT PKG_CONFIG_FOUND)
  list(APPEND missing pkg-config)
endif()
need_module(GLIB glib-2.0>=2.72 libglib2.0-dev)
need_module(SQLITE sqlite3 libsqlite3-dev)
need_module(JANSSON jansson libjansson-dev)
need_module(ZLIB zlib zlib1g-dev)
need_module(ARCHIVE libarchive libarchive-dev)
need_module(EXPAT expat libexpat1-dev)
need_module(XXHASH libxxhash libxxhash-dev)
need_module(POPT popt libpopt-dev)
need_library(CSV csv csv.h libcsv-dev)
need_library(PICOSAT picosat picosat/picosat.h picosat)

if(missing)
  list(JOIN missing " " missing)
  message(FATAL_ERROR
    "inquest needs packages that were not found. On Debian or Ubuntu:\n"
    "  sudo apt-get install ${missing}\n"
    "If you have them in another folder, set CMAKE_PREFIX_PATH to it.")
endif()

include_directories(SYSTEM ${CSV_INCLUDE_DIR} ${PICOSAT_INCLUDE_DIR})
set(dependencies PkgConfig::GLIB PkgConfig::SQLITE PkgConfig::JANSSON PkgConfig::ZLIB
    PkgConfig::ARCHIVE PkgConfig::EXPAT PkgConfig::XXHASH ${CSV_LIBRARY} ${PICOSAT_LIBRARY}
    Threads::Threads m)
