# embed_files(TARGET FUNCTION FILE...): compiles files into TARGET, to be listed by
# `std::span<const EmbeddedFile> tw::FUNCTION()`. The build runs this same file as a script.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(embed_files target function)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DFUNCTION=${function} "-DFILES=${ARGN}"
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      VERBATIM)
    target_sources(${target} PRIVATE ${output})
    set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endfunction()
  return()
endif()

set(index 0)
foreach(file IN LISTS FILES)
  file(READ ${file} hex HEX)
  file(SIZE ${file} size)
  get_filename_component(name ${file} NAME_WLE)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const unsigned char kFile${index}[] = {${bytes}};\n")
  string(APPEND rows "{\"${name}\", {reinterpret_cast<const char*>(kFile${index}), ${size}}},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUTPUT} "#include \"core/base/embedded.h\"\n${arrays}namespace tw {
std::span<const EmbeddedFile> ${FUNCTION}() {
static const EmbeddedFile kFiles[] = {\n${rows}};\nreturn kFiles;\n}\n}\n")
