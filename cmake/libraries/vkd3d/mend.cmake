# Mends the faults of vkd3d-shader 1.14 that ordinary shaders meet.

function(mend file old new)
  file(READ ${shader}/${file} text)
  string(FIND "${text}" "${old}" place)
  if(place EQUAL -1)
    message(FATAL_ERROR "${file} no longer has: ${old}")
  endif()
  string(REPLACE "${old}" "${new}" text "${text}")
  file(WRITE ${shader}/${file} "${text}")
endfunction()

# It cannot choose among overloads, such as those of mod() that SPIRV-Cross writes. With this it
# takes the one whose parameters are nearest to the arguments.
mend(hlsl.y "static struct hlsl_ir_function_decl *find_function_call(" [[
static unsigned distance_of(const struct hlsl_ir_function_decl *overload,
                            const struct parse_initializer *call) {
  unsigned distance = 0;
  for (unsigned at = 0; at < call->args_count && at < overload->parameters.count; ++at) {
    const struct hlsl_type *given = call->args[at]->data_type;
    const struct hlsl_type *taken = overload->parameters.vars[at]->data_type;
    if (!hlsl_is_numeric_type(given) || !hlsl_is_numeric_type(taken)) continue;
    if (given->dimx != taken->dimx || given->dimy != taken->dimy) distance += 256;
    if (given->e.numeric.type != taken->e.numeric.type) distance += 1;
  }
  return distance;
}
static struct hlsl_ir_function_decl *find_function_call(]])
mend(hlsl.y "if (compatible_match)\n" [[
if (compatible_match && distance_of(decl, args) >= distance_of(compatible_match, args)) continue;
if (0)
]])

# Unrolling a loop writes one element past a local array's end, and that crashes it.
set(constant "hlsl_ir_constant(path_node)->value.u[0].u")
set(store "copy_propagation_invalidate_variable_from_deref_recurse(ctx, var_def, deref, subtype,")
set(line "\n                    depth + 1, ")
mend(hlsl_codegen.c "${store}${line}${constant}"
  "if (${constant} < hlsl_type_element_count(type)) ${store}${line}comp_start + ${constant}")
# It forgets where an inner array starts, and so keeps stale values after a write to one.
mend(hlsl_codegen.c "depth + 1, i * subtype_comp_count" "depth + 1, comp_start + i * subtype_comp_count")
