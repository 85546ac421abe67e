cmake_minimum_required(VERSION 3.18)
project(summation C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(gridbench REQUIRED)
add_executable(summation summation.c)
target_link_libraries(summation PRIVATE gridbench::gridbench)
