kiln_add_builder(TYPE modelType
  USES kiln_mesh
  SOURCES
    decomposition.cpp
    model_builder.cpp
    model_encoder.cpp
    model_inspector.cpp
    scene_graph.cpp)
