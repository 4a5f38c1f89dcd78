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

# To index a uniform array by a variable it copies the whole array, for each vertex or pixel and for
# each use. A skinning shader then moves thousands of numbers. With these it reads the constant
# buffer where it lies, as Microsoft's compiler does.
mend(hlsl_codegen.c "static bool lower_index_loads(" [[
struct uniform_copy { struct hlsl_ir_store *store; struct hlsl_ir_var *uniform; };
static bool overwrites_copy(struct hlsl_ctx *ctx, struct hlsl_ir_node *instr, void *context) {
  const struct uniform_copy *copy = context;
  return instr->type == HLSL_IR_STORE && instr != &copy->store->node &&
         hlsl_ir_store(instr)->lhs.var == copy->store->lhs.var;
}
static bool read_past_copy(struct hlsl_ctx *ctx, struct hlsl_ir_node *instr, void *context) {
  const struct uniform_copy *copy = context;
  if (instr->type == HLSL_IR_LOAD && hlsl_ir_load(instr)->src.var == copy->store->lhs.var)
    hlsl_ir_load(instr)->src.var = copy->uniform;
  return false;
}
static bool skip_uniform_copy(struct hlsl_ctx *ctx, struct hlsl_ir_node *instr, void *body) {
  if (instr->type != HLSL_IR_STORE) return false;
  struct uniform_copy copy = {hlsl_ir_store(instr)};
  if (copy.store->rhs.node->type != HLSL_IR_LOAD || strncmp(copy.store->lhs.var->name, "<temp-", 6)) return false;
  copy.uniform = hlsl_ir_load(copy.store->rhs.node)->src.var;
  const struct hlsl_type *type = copy.uniform->data_type;
  if (!copy.uniform->is_uniform || (type->class != HLSL_CLASS_ARRAY && type->class != HLSL_CLASS_STRUCT)) return false;
  for (unsigned set = 0; set <= HLSL_REGSET_LAST_OBJECT; ++set) {
    if (type->reg_size[set]) return false;
  }
  if (!hlsl_transform_ir(ctx, overwrites_copy, body, &copy)) hlsl_transform_ir(ctx, read_past_copy, body, &copy);
  return false;
}
static bool lower_index_loads(]])
set(lowering "lower_ir(ctx, lower_matrix_swizzles, body);\n    lower_ir(ctx, lower_index_loads, body);")
mend(hlsl_codegen.c "${lowering}" "hlsl_transform_ir(ctx, skip_uniform_copy, body, body); ${lowering}")
set(copying [[if (!(var = hlsl_new_synthetic_var(ctx, "index-val"]])
mend(hlsl_codegen.c "${copying}" "
if (val->type == HLSL_IR_LOAD && hlsl_ir_load(val)->src.var->is_uniform && !hlsl_index_is_noncontiguous(index)) {
  if (!(load = hlsl_new_load_index(ctx, &hlsl_ir_load(val)->src, index->idx.node, &instr->loc))) return false;
  hlsl_block_add_instr(block, &load->node);
  return true;
}
${copying}")
mend(tpf.c "hlsl_offset_from_deref_safe(ctx, deref) + var->buffer_offset;" [[
deref->const_offset + var->buffer_offset;
if (deref->rel_offset.node) {
  struct vkd3d_shader_src_param *index = &sm4_instr->idx_srcs[sm4_instr->idx_src_count++];
  uint32_t mask;
  memset(index, 0, sizeof(*index));
  sm4_register_from_node(&index->reg, &mask, deref->rel_offset.node);
  index->swizzle = swizzle_from_sm4(hlsl_swizzle_from_writemask(mask));
  reg->idx[1].rel_addr = index;
}]])
# An index that is a register plus a number loses its number, which garbles the instruction.
mend(tpf.c "put_u32(buffer, idx_src_token);"
  "if (addressing & VKD3D_SM4_ADDRESSING_OFFSET) put_u32(buffer, reg->idx[j].offset); put_u32(buffer, idx_src_token);")
# The bit declares that a buffer may be indexed by a variable.
mend(tpf.c ".opcode = VKD3D_SM4_OP_DCL_CONSTANT_BUFFER," ".opcode = VKD3D_SM4_OP_DCL_CONSTANT_BUFFER, .extra_bits = 1 << 11,")

# Its back end knows clip and cull distances, and only its table of semantics lacks them.
set(rows)
foreach(kind CLIP CULL)
  foreach(place "true, VKD3D_SHADER_TYPE_VERTEX" "false, VKD3D_SHADER_TYPE_PIXEL")
    string(APPEND rows "{\"sv_${kind}distance\", ${place}, VKD3D_SHADER_SV_${kind}_DISTANCE},\n")
  endforeach()
endforeach()
mend(tpf.c [[{"sv_vertexid",]] "${rows}{\"sv_vertexid\",")

# It can write to a storage buffer, and read one that is read-only. With these it also reads one
# that is written, and gives a storage image's size.
set(rows [[{"GetDimensions", add_getdimensions_method_call, "00111111110000"},]])
foreach(method Load Load2 Load3 Load4)
  string(APPEND rows "{\"${method}\", add_raw_load_method_call, \"00000000000001\"},")
endforeach()
mend(hlsl.y [[{ "Store", ]] "${rows} { \"Store\", ")
mend(tpf.c "if (uav)\n        instr.opcode = VKD3D_SM5_OP_LD_UAV_TYPED;" "if (uav && !raw) instr.opcode = VKD3D_SM5_OP_LD_UAV_TYPED;")
