# The Python package is its sources, the shared library, and the library's declarations for cffi.
# Tests import it from the build folder; a wheel takes the two built files, and the command.

set(package ${CMAKE_CURRENT_BINARY_DIR}/inquest)
file(GLOB modules CONFIGURE_DEPENDS inquest/* pytest_inquest/*.py)
file(GLOB headers CONFIGURE_DEPENDS ../include/inquest/*.h)
add_custom_command(
  OUTPUT ${package}/_ffi.py ${package}/libinquest.so
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/inquest ${package}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/pytest_inquest
          ${CMAKE_CURRENT_BINARY_DIR}/pytest_inquest
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:inquest_shared> ${package}/libinquest.so
  COMMAND ${Python_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/declare.py
          ${PROJECT_SOURCE_DIR}/include ${package}/_ffi.py
  DEPENDS inquest_shared declare.py ${modules} ${headers})
add_custom_target(python_package ALL DEPENDS ${package}/_ffi.py)
install(FILES ${package}/_ffi.py ${package}/libinquest.so DESTINATION inquest
        COMPONENT python EXCLUDE_FROM_ALL)
