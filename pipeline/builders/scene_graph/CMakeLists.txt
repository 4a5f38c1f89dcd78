kiln_add_builder(TYPE clipType modelType
  USES kiln_clip kiln_mesh
  SOURCES
    clip_builder.cpp
    graph_conversion.cpp
    model_builder.cpp
    model_decoder.cpp
    model_encoder.cpp
    model_inspector.cpp
    scene_graph.cpp
    table_model.cpp)
