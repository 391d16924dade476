# Somebody else's project, which knows only the installed package.
cmake_minimum_required(VERSION 3.25)
project(whose-move LANGUAGES CXX)

find_package(mwif-pbem REQUIRED)
add_executable(whose-move main.cpp)
target_link_libraries(whose-move PRIVATE mwif::play)
