# sinew_layer(FOLDER [LIBRARY...]) compiles one folder. It can include only itself and the layers declared
# before it, because each layer is on the include path through a link of its own.
# Files named *_kernel.c are compiled a second time for AVX2; see base/lanes.h.

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(SINEW_AVX2 ON)
  add_compile_definitions(SINEW_AVX2_KERNELS)
endif()
set(SINEW_INCLUDES ${PROJECT_SOURCE_DIR}/include)

function(sinew_objects target)
  add_library(${target} OBJECT ${ARGN})
  target_include_directories(${target} PRIVATE ${SINEW_INCLUDES})
  target_link_libraries(${target} PRIVATE ${SINEW_LIBRARIES})
  set(SINEW_OBJECTS ${SINEW_OBJECTS} $<TARGET_OBJECTS:${target}> PARENT_SCOPE)
endfunction()

macro(sinew_layer folder)
  string(REPLACE "/" "_" layer sinew_${folder})
  get_filename_component(above ${PROJECT_BINARY_DIR}/layers/${layer}/${folder} DIRECTORY)
  file(MAKE_DIRECTORY ${above})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/layers/${layer}/${folder} SYMBOLIC)
  list(APPEND SINEW_INCLUDES ${PROJECT_BINARY_DIR}/layers/${layer})
  list(APPEND SINEW_LIBRARIES ${ARGN})

  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  if(sources)
    sinew_objects(${layer} ${sources})
  endif()
  list(FILTER sources INCLUDE REGEX "_kernel\\.c$")
  if(SINEW_AVX2 AND sources)
    sinew_objects(${layer}_avx2 ${sources})
    target_compile_options(${layer}_avx2 PRIVATE -mavx2 -mfma -ffp-contract=fast)
  endif()
endmacro()
