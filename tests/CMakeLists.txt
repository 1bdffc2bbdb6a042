pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC sinew_internal PkgConfig::CMOCKA)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One program a file. Those in files named *_slow.c are left out under the sanitizers.
file(GLOB tests CONFIGURE_DEPENDS */test_*.c)
foreach(source ${tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(${name} sinew_program)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
  if(name MATCHES "_slow$")
    set_tests_properties(${name} PROPERTIES LABELS slow COST 100)
  endif()
endforeach()

add_test(NAME library_is_free_of_gsl COMMAND readelf -d $<TARGET_FILE:sinew>)
set_tests_properties(library_is_free_of_gsl PROPERTIES PASS_REGULAR_EXPRESSION "libode" FAIL_REGULAR_EXPRESSION "libgsl")

add_test(NAME test_viewer COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/viewer/viewer.test.mjs)
set_tests_properties(test_viewer PROPERTIES ENVIRONMENT SINEW=$<TARGET_FILE:sinew_program> LABELS slow COST 50 TIMEOUT 600)
