# Builds the examples against an installed inquest.
cmake_minimum_required(VERSION 3.22)
project(inquest_examples C)
find_package(inquest 0.1 REQUIRED)

foreach(name clusters conflicts tree)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} inquest::inquest)
endforeach()
