kiln_add_builder(TYPE effectType
  USES kiln_shader
  SOURCES
    effect_builder.cpp
    effect_encoder.cpp
    effect_inspector.cpp
    effect_reader.cpp
    effect_spellings.cpp
    link_jobs.cpp
    link_resources.cpp
    link_varyings.cpp
    state_reader.cpp
    state_spellings.cpp)
